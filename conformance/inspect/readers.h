// One reader for each kind of input. Each goes to the end, whatever damage it meets.
#pragma once

#include "inspect/input.h"
#include "inspect/report.h"

namespace wirecheck::inspect {

class Repair;

// `repair` can be null.
void read_stream_file(Input& input, Report& report, Repair* repair);
void read_pipe_lines(Input& input, Report& report);
void read_rs_record(Input& input, Report& report);
void read_messages(Input& input, Report& report);
void read_relay_entries(Input& input, Report& report);
void read_relay_wire(Input& input, Report& report);

}  // namespace wirecheck::inspect

// The one function that an implementation supplies to become a fuzz target: see
// docs/use/guided-fuzzing.md. For C and C++.
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

// Answers one request line of docs/spec/protocol.md with one reply line, neither with its LF. The
// reply must stay valid until the next call. The first request is "0 hello 1".
const char* wirecheck_answer(const char* request);

#ifdef __cplusplus
}
#endif

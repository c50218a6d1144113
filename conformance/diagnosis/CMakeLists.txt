wirecheck_layer(
  captions.cc condition.cc diagnosis.cc effect.cc evidence.cc inquiry.cc isolate.cc kin.cc
  laboratory.cc measure.cc mistakes.cc pattern.cc record.cc relation.cc sequence.cc statement.cc
  trigger.cc variation.cc wording.cc
  ON wirecheck_cases COLD)
wirecheck_embed(wirecheck_diagnosis caption_files conformance/diagnosis/captions.txt)

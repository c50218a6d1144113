wirecheck_layer(constants.cc inputs.cc oracle.cc ON wirecheck_diagnosis wirecheck_reports)

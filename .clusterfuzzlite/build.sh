#!/bin/bash
exec "$SRC/wirecheck/fuzz/oss-fuzz/build.sh"

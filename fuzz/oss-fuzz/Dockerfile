# Copyright 2027 The Wirecheck Authors
#
# Licensed under the Apache License, Version 2.0 (the "License");
# you may not use this file except in compliance with the License.
# You may obtain a copy of the License at
#
#      http://www.apache.org/licenses/LICENSE-2.0
#
# Unless required by applicable law or agreed to in writing, software
# distributed under the License is distributed on an "AS IS" BASIS,
# WITHOUT WARRANTIES OR CONDITIONS OF ANY KIND, either express or implied.
# See the License for the specific language governing permissions and
# limitations under the License.

FROM gcr.io/oss-fuzz-base/base-builder:ubuntu-24-04
RUN apt-get update && apt-get install -y libboost-dev libfmt-dev nlohmann-json3-dev
RUN pip3 install 'cmake>=4.4'
# OWNER is a placeholder, as in project.yaml.
RUN git clone --depth 1 https://github.com/OWNER/wirecheck.git $SRC/wirecheck
WORKDIR $SRC/wirecheck
COPY build.sh $SRC/

FROM gcr.io/oss-fuzz-base/base-builder:ubuntu-24-04
RUN apt-get update && apt-get install -y libboost-dev libfmt-dev nlohmann-json3-dev
RUN pip3 install 'cmake>=4.4'
COPY . $SRC/wirecheck
WORKDIR $SRC/wirecheck
COPY .clusterfuzzlite/build.sh $SRC/

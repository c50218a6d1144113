# @LICENSE_HEADER@

FROM gcr.io/oss-fuzz-base/base-builder-@LANGUAGE@:ubuntu-24-04
@IMAGE_SETUP@# Placeholder: put in the URL of Wirecheck's repository.
ARG WIRECHECK=https://github.com/OWNER/wirecheck
RUN mkdir $SRC/wirecheck && \
    curl -fsSL $WIRECHECK/releases/download/v@VERSION@/wirecheck-@VERSION@-linux-x86_64.tar.gz | \
    tar -xz --strip-components 1 -C $SRC/wirecheck
@ADD_PROJECT@
WORKDIR $SRC/project
COPY @BUILD_SCRIPT@ $SRC/

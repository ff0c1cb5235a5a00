# Every service runs from this one image. Build it from the repository's root:
#   docker build -f deploy/Dockerfile -t classmesh:0.1.0 .

# Any glibc base with CA certificates, and Python 3.11 to 3.14 with its venv module.
ARG BASE_IMAGE=docker.io/library/python:3.11-slim-bookworm

FROM ${BASE_IMAGE} AS build
# "local" adds the local voice and recognition, and with them Piper, which is GPL-3.0-or-later.
ARG EXTRAS=local
ENV UV_NO_CACHE=1 UV_PYTHON_DOWNLOADS=never UV_COMPILE_BYTECODE=1 VIRTUAL_ENV=/opt/classmesh
RUN python3 -m venv /opt/uv && /opt/uv/bin/pip install --quiet --no-cache-dir uv \
    && python3 -m venv --without-pip /opt/classmesh
WORKDIR /source
COPY pyproject.toml requirements.lock ./
RUN /opt/uv/bin/uv pip install --quiet --constraint requirements.lock --requirement pyproject.toml \
    ${EXTRAS:+--extra "$EXTRAS"}
COPY . .
# This builds the web app too.
RUN /opt/uv/bin/uv pip install --quiet --no-deps .
# Such as en,zh: puts those voices and the recognition model in the image, for a site with no internet.
ARG MODEL_LANGUAGES=
RUN mkdir /opt/classmesh/models && if [ -n "$MODEL_LANGUAGES" ]; then \
    /opt/classmesh/bin/classmesh models fetch --language "$MODEL_LANGUAGES" -o /opt/classmesh/models; fi

FROM ${BASE_IMAGE}
COPY --from=build /opt/classmesh /opt/classmesh
RUN echo 'classmesh:x:10001:10001::/tmp:/usr/sbin/nologin' >>/etc/passwd \
    && echo 'classmesh:x:10001:' >>/etc/group \
    && install -d -o 10001 -g 10001 /cache
# /data is not writable, so a service without its database or object store fails and loses nothing.
ENV PATH=/opt/classmesh/bin:$PATH HOME=/tmp CLASSMESH_HOST=0.0.0.0 CLASSMESH_CACHE=/cache CLASSMESH_DATA=/data
USER 10001:10001
EXPOSE 8600 8601 8602
ENTRYPOINT ["classmesh"]
CMD ["--help"]

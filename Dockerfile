# Any glibc image with Python 3.11 or later, its venv module, CA certificates, and git or apt-get.
ARG BASE=python:3.11-slim

FROM ${BASE} AS build
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
WORKDIR /src
COPY container container
# pip stays in a venv of its own, and out of the image.
# To use your own index: --secret id=pip,src=pip.conf. No layer keeps that file.
RUN --mount=type=secret,id=pip,target=/etc/pip.conf \
    python3 -m venv /opt/build \
    && python3 -m venv --without-pip /opt/netops-agent \
    && /opt/build/bin/pip install --require-hashes --only-binary :all: -r container/build-requirements.txt \
    && /opt/build/bin/pip --python /opt/netops-agent/bin/python \
        install --require-hashes --only-binary :all: -r container/requirements.txt
COPY . .
RUN /opt/build/bin/hatchling build --target wheel \
    && /opt/build/bin/pip --python /opt/netops-agent/bin/python install --no-index --no-deps dist/*.whl \
    && chmod -R a+rX eval

FROM ${BASE}
LABEL org.opencontainers.image.title=netops-agent org.opencontainers.image.licenses=MIT
# Saved configurations are read from git repositories.
RUN command -v git || { apt-get update -qq \
    && apt-get install -qq -y --no-install-recommends git \
    && rm -rf /var/lib/apt/lists/*; }
# SSH clients look up the name of the user that runs them.
RUN echo 'netops:x:10001:10001::/data:/usr/sbin/nologin' >>/etc/passwd \
    && echo 'netops:x:10001:' >>/etc/group \
    && install -d -o 10001 -g 10001 /data
COPY --from=build /opt/netops-agent /opt/netops-agent
COPY --from=build /src/eval /usr/share/netops-agent/eval
# Only /data and /tmp are written to. The configuration is /etc/netops-agent/config.toml.
ENV PATH=/opt/netops-agent/bin:$PATH \
    HOME=/data \
    XDG_CONFIG_HOME=/etc \
    XDG_STATE_HOME=/data/state \
    XDG_CACHE_HOME=/data/cache \
    PYTHONUNBUFFERED=1
# netops-eval looks for eval/ in the working folder.
WORKDIR /usr/share/netops-agent
# A number, so that Kubernetes can tell that it is not root.
USER 10001:10001
VOLUME /data
EXPOSE 8080
ENTRYPOINT ["netops-agent"]
CMD ["serve", "--host", "0.0.0.0", "--port", "8080"]

# Any Debian-based image will do. One that has Python must have 3.11 or later.
ARG BASE_IMAGE=docker.io/library/python:3.13-slim

FROM ${BASE_IMAGE} AS base
RUN packages="ca-certificates git" \
    && { python3 -c "import ensurepip" 2>/dev/null || packages="$packages python3-venv"; } \
    && apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends $packages \
    && rm -rf /var/lib/apt/lists/*

FROM base AS build
ARG UV_VERSION=0.13.15
WORKDIR /source
COPY pyproject.toml uv.lock README.md LICENSE ./
COPY src src
# The optional secret is a CA bundle, for a network that inspects TLS. Bytecode is compiled now, since a read-only
# root cannot keep it later.
RUN --mount=type=secret,id=ca-bundle \
    if [ -s /run/secrets/ca-bundle ]; then \
        export PIP_CERT=/run/secrets/ca-bundle SSL_CERT_FILE=/run/secrets/ca-bundle; \
    fi \
    && python3 -m venv /opt/uv \
    && /opt/uv/bin/pip install --no-cache-dir "uv==${UV_VERSION}" \
    && UV_PROJECT_ENVIRONMENT=/opt/memory-backlog /opt/uv/bin/uv sync \
        --locked --no-dev --no-editable --no-cache --compile-bytecode --no-python-downloads --python python3

FROM base
COPY --from=build /opt/memory-backlog /opt/memory-backlog
ENV PATH=/opt/memory-backlog/bin:$PATH
# A number, because Kubernetes cannot tell from a name that the user is not root.
USER 10001:10001
ENTRYPOINT ["memory-backlog"]
CMD ["tick", "--clone"]

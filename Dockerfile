# docker build -t yaogate --build-arg VERSION=v1.0.0 --build-arg PACKAGES="chromium bubblewrap" .
# docker run --init --stop-timeout 40 -p 127.0.0.1:5099:5099 -p 127.0.0.1:9099:9099 \
#   -v "$PWD/shop:/app:ro" -v yaogate:/var/lib/yaogate yaogate
#
# Local sandboxes, and Chromium's own, need user namespaces, which Docker denies unless it is given
# --security-opt with each of seccomp=unconfined, apparmor=unconfined and systempaths=unconfined.

FROM --platform=$BUILDPLATFORM golang:1.26.8-trixie AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG TARGETARCH
ARG VERSION=dev
RUN CGO_ENABLED=0 GOARCH=$TARGETARCH go build -trimpath -buildvcs=false -o /yaogate \
    -ldflags "-s -w -X github.com/yaogate/yaogate/internal/server.release=$VERSION" .

FROM debian:trixie-slim
# chromium is for browser.*, bubblewrap for sandbox.Create, and postgresql-client for yaogate backup.
ARG PACKAGES=""
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates tzdata $PACKAGES \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --user-group --home-dir /var/lib/yaogate --shell /usr/sbin/nologin yaogate \
    && install -d -o yaogate -g yaogate -m 700 /var/lib/yaogate
COPY --from=build /yaogate /usr/local/bin/yaogate
ENV YAO_ROOT=/app YAOGATE_STATE=/var/lib/yaogate/state YAO_DATA_ROOT=/var/lib/yaogate/data \
    YAO_HOST=0.0.0.0 YAO_GRPC_HOST=0.0.0.0
WORKDIR /app
USER 10001:10001
VOLUME /var/lib/yaogate
EXPOSE 5099 9099
ENTRYPOINT ["yaogate"]
CMD ["serve"]

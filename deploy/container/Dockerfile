# From the checkout's top: docker build --file deploy/container/Dockerfile --tag npupool .
FROM debian:12-slim AS build
WORKDIR /source
COPY deploy/install-packages.sh deploy/packages.txt deploy/
RUN deploy/install-packages.sh build deb
COPY . .
RUN make deb

FROM debian:12-slim
RUN --mount=from=build,source=/source/build/packages,target=/packages \
    useradd --uid 10001 --user-group --home-dir /var/lib/npupool --no-create-home npupool \
    && install -d -m 700 -o npupool -g npupool /var/lib/npupool \
    && apt-get update \
    && apt-get install --yes --no-install-recommends \
        ca-certificates git libgtest-dev nlohmann-json3-dev systemd-standalone-sysusers \
        /packages/*.deb \
    && rm -rf /var/lib/apt/lists/*
USER 10001:10001
ENV LANG=C.UTF-8
VOLUME /var/lib/npupool
EXPOSE 8080
CMD ["npud", "--config", "/etc/npupool/npud.conf", "--listen", "0.0.0.0:8080"]

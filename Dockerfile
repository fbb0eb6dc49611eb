# The image holds the compiled models, so a container needs neither pip nor the internet.

FROM rust:1.95-trixie AS build
RUN apt-get update && apt-get install -y --no-install-recommends python3-pip
WORKDIR /source
COPY . .
RUN cargo install --locked --path . --root /usr/local
ARG HF_ENDPOINT
# Both profiles, whatever machine builds it: a container cannot add to its cache.
RUN export RUNGS_CACHE=/opt/rungs && rungs setup roberta-base-squad2 && rungs setup && rungs setup nli-deberta-v3-xsmall

FROM debian:trixie-slim AS rungs
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates curl tzdata \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --home-dir /data --shell /usr/sbin/nologin rungs \
    && install -d -o rungs -g rungs /data /data/archives
COPY --from=build /opt/rungs /opt/rungs
COPY --from=build /usr/local/bin/rungs /usr/local/bin/rungs
ENV RUNGS_HOME=/data RUNGS_CACHE=/opt/rungs
USER 10001
EXPOSE 8470 10800
HEALTHCHECK --start-period=30s CMD ["curl", "--fail", "--silent", "--noproxy", "*", "http://127.0.0.1:8470/healthz"]
ENTRYPOINT ["rungs"]
CMD ["serve", "--listen", "0.0.0.0:8470", "--wyoming", "0.0.0.0:10800"]

# From the root of the repository:
#   docker build -f games/shooter/deploy/Dockerfile -t starlance-server:0.1.0 .
FROM rust:1.95-bookworm AS build
WORKDIR /source
COPY . .
RUN cargo build --release --locked -p shooter --bin shooter-server \
    --no-default-features --features agones

FROM debian:bookworm-slim
RUN useradd --uid 10001 --create-home starlance
COPY --from=build /source/target/release/shooter-server /opt/starlance/
COPY games/shooter/data/waves.yaml /opt/starlance/data/
USER 10001
EXPOSE 7777/tcp 7777/udp 9100/tcp
ENTRYPOINT ["/opt/starlance/shooter-server", "--listen", "0.0.0.0:7777", "--http", "0.0.0.0:9100"]

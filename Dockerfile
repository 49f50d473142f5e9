# Any Debian image with Node 22.14 or later will do as the base.
ARG BASE=node:24-bookworm-slim

FROM ${BASE} AS build
WORKDIR /opt/linejudge
COPY . .
RUN node scripts/set-up.js && npm prune --omit=dev --ignore-scripts --no-audit --no-fund

FROM ${BASE}
# For solvers and checkers. Add default-jdk-headless or rustc if your setters write Java or Rust.
ARG COMPILERS="g++ python3"
RUN apt-get update \
  && apt-get install -y --no-install-recommends bubblewrap ${COMPILERS} \
  && rm -rf /var/lib/apt/lists/*
# A new volume takes the owner of the folder that it is mounted on.
RUN useradd --uid 10001 --user-group --create-home linejudge \
  && install -d -m 700 -o linejudge -g linejudge /data /backups \
  && ln -s /opt/linejudge/dist/cli/main.js /usr/local/bin/linejudge
COPY --from=build /opt/linejudge /opt/linejudge

USER 10001:10001
WORKDIR /data
ENV HOST=0.0.0.0 PORT=3000 LINEJUDGE_DATA=/data
VOLUME /data
EXPOSE 3000
# /healthz answers 200 whenever the server is up, and says in its body whether it can judge.
HEALTHCHECK --interval=30s --timeout=10s --start-period=2m CMD ["node", "-e", \
  "fetch(`http://127.0.0.1:${process.env.PORT}/healthz`).then((reply) => reply.json()).then(({ ready }) => process.exit(ready ? 0 : 1))"]
ENTRYPOINT ["linejudge"]
CMD ["serve"]

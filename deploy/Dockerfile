# One image for head and workers. From the repository's root:
#   docker build -f deploy/Dockerfile -t aalbot .
FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/aalbot && /opt/aalbot/bin/pip install --no-cache-dir /source

FROM python:3.11-slim
COPY --from=build /opt/aalbot /opt/aalbot
# KubeRay starts Ray with Ray's own command. The empty bootstrap file and the usage settings keep
# that from calling cloud metadata services and reporting usage.
RUN useradd --uid 1000 --create-home aalbot \
    && install --directory --owner aalbot /home/aalbot/runs \
    && echo '{}' > /home/aalbot/ray_bootstrap_config.yaml \
    && ln -s /opt/aalbot/bin/aalbot /opt/aalbot/bin/ray /usr/local/bin/
ENV RAY_USAGE_STATS_ENABLED=0 RAY_USAGE_STATS_REPORT_URL=disabled
USER 1000
WORKDIR /home/aalbot
VOLUME /home/aalbot/runs
ENTRYPOINT ["aalbot"]
CMD ["--help"]

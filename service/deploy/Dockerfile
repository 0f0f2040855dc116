# Build from the repository's root: docker build -f service/deploy/Dockerfile -t tienlen .
ARG BASE=python:3.13-slim
FROM $BASE

COPY . /usr/src/tienlen
RUN python3 -m venv /opt/tienlen \
    && /opt/tienlen/bin/pip install --no-cache-dir --disable-pip-version-check \
        --constraint /usr/src/tienlen/constraints.txt /usr/src/tienlen \
    && useradd --uid 10001 --home-dir /data --shell /usr/sbin/nologin tienlen \
    && install -d -o tienlen -g tienlen -m 700 /data

# The compiled kernel suits only the processor that it was made on, so it is not in the image.
ENV PATH=/opt/tienlen/bin:$PATH \
    NUMBA_CACHE_DIR=/data/cache \
    TIENLEN_HOME=/data \
    TIENLEN_BACKUP_FOLDER=/data/backups \
    TIENLEN_HOST=0.0.0.0 \
    TIENLEN_HTTP_PORT=8080
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8080 50051

HEALTHCHECK --interval=15s --timeout=5s --start-period=60s CMD ["python3", "-c", \
    "import http.client as h, os; c = h.HTTPConnection('127.0.0.1', int(os.environ['TIENLEN_HTTP_PORT'])); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
ENTRYPOINT ["tienlen"]
CMD ["serve"]

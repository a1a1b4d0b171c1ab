# Untested: see docs/operating.md.
FROM python:3.13-slim

COPY . /src
RUN pip install --no-cache-dir "/src[postgres]" && rm -r /src \
    && useradd --system hokm && install --directory --owner hokm /data

USER hokm
WORKDIR /data
VOLUME /data
ENV NUMBA_CACHE_DIR=/data/cache PYTHONUNBUFFERED=1
ENTRYPOINT ["hokm"]
CMD ["run"]

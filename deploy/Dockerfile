# Never built on a Docker engine. CI runs its install, start and health commands outside one.
# From the project's root: docker build -f deploy/Dockerfile .
FROM python:3.11-slim

COPY . /src
RUN pip install --no-cache-dir -c /src/constraints.txt /src \
    && useradd --system elevens \
    && install -d -o elevens -m 700 /data

USER elevens
ENV ELEVENS_DATA_DIR=/data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=30s \
    CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
ENTRYPOINT ["elevens"]
CMD ["serve", "--host", "0.0.0.0"]

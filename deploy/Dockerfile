# Build from the top of the project: docker build -f deploy/Dockerfile -t pushtable .
FROM python:3.13-slim AS build
COPY . /source
RUN python -m venv /opt/pushtable \
    && /opt/pushtable/bin/pip install --no-cache-dir --constraint /source/constraints.txt /source

FROM python:3.13-slim
RUN useradd --uid 10001 --user-group --no-create-home pushtable && install -d -o pushtable -m 700 /data
COPY --from=build /opt/pushtable /opt/pushtable
ENV PATH=/opt/pushtable/bin:$PATH PUSHTABLE_DATA=/data PYTHONUNBUFFERED=1
USER 10001
EXPOSE 8000
ENTRYPOINT ["pushtable"]
CMD ["up", "--host", "0.0.0.0"]

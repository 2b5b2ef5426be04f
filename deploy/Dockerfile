# From the project's root: docker build --file deploy/Dockerfile --tag dogdays .
FROM python:3.11-slim-bookworm AS build
WORKDIR /source
COPY pyproject.toml constraints.txt hatch_build.py README.md ./
COPY src src
RUN python -m venv /opt/dogdays \
    && /opt/dogdays/bin/pip install --no-cache-dir --constraint constraints.txt '.[postgres,workers]'

FROM python:3.11-slim-bookworm
RUN useradd --system --uid 900 --create-home --home-dir /data dogdays
COPY --from=build /opt/dogdays /opt/dogdays
ENV PATH=/opt/dogdays/bin:$PATH DOGDAYS_HOME=/data
USER 900
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["dogdays"]
CMD ["serve", "--host", "0.0.0.0"]

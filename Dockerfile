FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/droidbay && /opt/droidbay/bin/pip install --no-cache-dir /source

FROM python:3.11-slim
COPY --from=build /opt/droidbay /opt/droidbay
# The volume is the user's home, so it keeps the token as well as the database.
RUN useradd --system --uid 999 --home-dir /data droidbay && install -d -o droidbay -m 700 /data
ENV PATH=/opt/droidbay/bin:$PATH DROIDBAY_DB=/data/droidbay.db
USER droidbay
WORKDIR /data
VOLUME /data
ENTRYPOINT ["droidbay"]
CMD ["run"]

FROM python:3.12-slim

COPY . /src
RUN pip install --no-cache-dir -c /src/constraints.txt /src \
    && useradd --system --uid 10001 nimbot \
    && install -d -o nimbot /data

USER 10001
WORKDIR /data
VOLUME /data
ENTRYPOINT ["nimbot"]
CMD ["run"]

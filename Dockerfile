FROM python:3.12-slim

COPY requirements/site.txt /tmp/site.txt
RUN pip install --no-cache-dir --no-deps --requirement /tmp/site.txt

COPY . /tmp/pokersite
RUN pip install --no-cache-dir --no-deps /tmp/pokersite \
    && useradd --system --home-dir /data --create-home pokersite

USER pokersite
# The kernels compile at the first start, for the processor that runs them, and stay in the volume.
ENV POKERSITE_DATA_DIR=/data NUMBA_CACHE_DIR=/data/cache
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["pokersite"]
CMD ["serve", "--host", "0.0.0.0"]

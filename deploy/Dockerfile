# One image for the web server, the workers and beat. Build it from the top of the checkout.
FROM python:3.11-slim

ENV PYTHONUNBUFFERED=1 PIP_NO_CACHE_DIR=1 PIP_ROOT_USER_ACTION=ignore ROSARIUM_DATA=/data

COPY requirements/run.txt /source/requirements.txt
RUN pip install --requirement /source/requirements.txt

COPY . /source
RUN pip install --no-deps /source \
    && useradd --uid 1000 --create-home --home-dir /data rosarium

USER rosarium
WORKDIR /data
EXPOSE 8000
CMD ["rosarium", "serve", "--host", "0.0.0.0", "--port", "8000"]

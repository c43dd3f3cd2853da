# Build from the top of the checkout: docker build -t village -f deploy/Dockerfile .
FROM node:22-slim AS node

FROM python:3.11-slim AS build
COPY --from=node /usr/local /opt/node
COPY . /source
RUN python -m venv --without-pip /opt/village \
 && PATH=/opt/node/bin:$PATH python -m pip --python /opt/village/bin/python \
    install --no-cache-dir --constraint /source/constraints.txt /source

FROM python:3.11-slim
COPY --from=build /opt/village /opt/village
# Open to any user, since the one who may read a Hermes home differs from machine to machine.
RUN mkdir -m 1777 /data
ENV PATH=/opt/village/bin:$PATH HOME=/data VILLAGE_DATA=/data VILLAGE_HOST=*
USER 10001:10001
VOLUME /data
EXPOSE 8420
ENTRYPOINT ["village"]
CMD ["serve"]

"""Cuts this process off from real AWS and from the user's credentials."""

import logging
import os
import secrets

REGION = "us-east-1"
LOOPBACK = "127.0.0.1"
# The only keys that the AWS port takes. They are new in each process and mean nothing to AWS.
ACCESS_KEY_ID = f"LOCAL{secrets.token_hex(8).upper()}"
SECRET_ACCESS_KEY = secrets.token_hex(20)


def isolate(aws_port: int) -> None:
    for name in [name for name in os.environ if name.startswith("AWS_")]:
        del os.environ[name]
    os.environ.update(
        AWS_ACCESS_KEY_ID=ACCESS_KEY_ID,
        AWS_SECRET_ACCESS_KEY=SECRET_ACCESS_KEY,
        AWS_CONFIG_FILE=os.devnull,
        AWS_SHARED_CREDENTIALS_FILE=os.devnull,
        AWS_EC2_METADATA_DISABLED="true",
        AWS_ENDPOINT_URL=f"http://{LOOPBACK}:{aws_port}",
        AWS_DEFAULT_REGION=REGION,
        AWS_REGION=REGION,
        MOTO_PORT=str(aws_port),
        MOTO_DISABLE_GLOBAL_CORS="true",
        # A proxy would otherwise be sent every transcript.
        no_proxy=f"{LOOPBACK},localhost",
        POWERTOOLS_METRICS_DISABLED="true",
    )
    # The handlers' logger may have been made already.
    logging.getLogger("minutewise").setLevel(os.environ.setdefault("POWERTOOLS_LOG_LEVEL", "WARNING").upper())
    # Our handlers log their own errors; these two would add pages of their internals.
    for name in ("moto", "samtranslator"):
        logging.getLogger(name).setLevel(logging.CRITICAL)

"""Objects in a bucket of any S3 store."""

import asyncio
import os
from collections.abc import AsyncGenerator, AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import islice
from typing import BinaryIO, TypeVar

import urllib3
from minio import Minio
from minio.error import InvalidResponseError, MinioException, S3Error
from minio.helpers import check_bucket_name

from classmesh.platform.errors import ClassmeshError, Code, invalid, not_found
from classmesh.platform.settings import Settings
from classmesh.platform.telemetry import log

T = TypeVar("T")

_CHUNK = 256 << 10
_THREADS = 16
_CONNECT_S = 2
_SILENCE_S = 10
_REMEDIES = {
    "InvalidAccessKeyId": "Check CLASSMESH_S3_ACCESS_KEY.",
    "SignatureDoesNotMatch": "Check CLASSMESH_S3_SECRET_KEY.",
    "AccessDenied": "Check the S3 keys, and that they may list, read and write the bucket.",
    "AuthorizationHeaderMalformed": "Check CLASSMESH_S3_REGION.",
    "PermanentRedirect": "Check CLASSMESH_S3_REGION.",
    "BucketAlreadyExists": "Someone else has that name. Choose another CLASSMESH_S3_BUCKET.",
    "RequestTimeTooSkewed": "Set this machine's clock.",
}


class Bucket:
    def __init__(self, settings: Settings) -> None:
        scheme, _, host = settings.s3_endpoint.strip().rstrip("/").rpartition("://")
        scheme, self._name = scheme.lower() or "https", settings.s3_bucket.strip()
        keys = [key.get_secret_value().strip() for key in (settings.s3_access_key, settings.s3_secret_key)]
        if not all(keys):
            raise invalid("BAD_SETTING", "Set CLASSMESH_S3_ACCESS_KEY and CLASSMESH_S3_SECRET_KEY too.")
        # One retry replaces a pooled connection that dates from before a restart. Callers do the rest.
        self._http = urllib3.PoolManager(
            maxsize=_THREADS,
            timeout=urllib3.Timeout(connect=_CONNECT_S, read=_SILENCE_S / 2),
            retries=urllib3.Retry(1, redirect=False, respect_retry_after_header=False),
        )
        try:
            if scheme not in ("http", "https"):
                raise ValueError("it must start with http:// or https://")
            self._client = Minio(
                host,
                access_key=keys[0],
                secret_key=keys[1],
                secure=scheme == "https",
                region=settings.s3_region.strip() or None,
                http_client=self._http,
            )
            check_bucket_name(self._name, strict=True)
        except ValueError as error:
            message = f"Check CLASSMESH_S3_ENDPOINT, CLASSMESH_S3_BUCKET and CLASSMESH_S3_REGION: {error}."
            raise invalid("BAD_SETTING", message) from None
        self.place = f"{scheme}://{host}/{self._name}"
        # Threads of its own, so that a silent store holds up nothing else.
        self._threads = ThreadPoolExecutor(_THREADS, "s3")
        self._free = asyncio.Semaphore(_THREADS)

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        self._http.clear()

    async def put(self, key: str, file: BinaryIO) -> None:
        def send() -> None:
            size = file.seek(0, os.SEEK_END)
            file.seek(0)
            self._client.put_object(self._name, key, file, size, num_parallel_uploads=1)

        try:
            await self._run(send)
        except ClassmeshError as error:
            if error.code != Code.NOT_FOUND:
                raise
            await self.check()
            await self._run(send)

    async def size(self, key: str) -> int:
        return (await self._run(partial(self._client.stat_object, self._name, key))).size or 0

    async def read(self, key: str, start: int, end: int | None) -> AsyncGenerator[bytes]:
        if start or end is not None:
            size = await self.size(key)
            end = size if end is None else min(end, size)
            if start >= end:
                return
        get = partial(self._client.get_object, self._name, key, start, end - start if end else 0)
        response = await self._run(get)
        try:
            while chunk := await self._run(partial(response.read, _CHUNK)):
                yield chunk
        finally:
            # Closing can wait for a read that is still under way.
            self._threads.submit(lambda: (response.close(), response.release_conn()))  # type: ignore[func-returns-value]

    async def delete(self, key: str) -> None:
        await self._run(partial(self._client.remove_object, self._name, key))

    async def listing(self) -> AsyncIterator[tuple[str, int]]:
        await self.check()
        found = self._client.list_objects(self._name, recursive=True)
        while page := await self._run(lambda: list(islice(found, 1000))):
            for each in page:
                yield each.object_name or "", each.size or 0

    async def check(self) -> None:
        def ensure() -> None:
            try:
                if not self._client.bucket_exists(self._name):
                    self._client.make_bucket(self._name)
            except S3Error as error:
                # Another replica was first.
                if error.code != "BucketAlreadyOwnedByYou":
                    raise

        await self._run(ensure)

    async def _run(self, work: Callable[[], T]) -> T:
        try:
            await asyncio.wait_for(self._free.acquire(), _SILENCE_S)
            try:
                return await asyncio.get_running_loop().run_in_executor(self._threads, work)
            finally:
                self._free.release()
        except (MinioException, urllib3.exceptions.HTTPError, TimeoutError) as error:
            raise _explained(error) from error


def _explained(error: Exception) -> ClassmeshError:
    cause = ""
    if isinstance(error, S3Error):
        if error.code in ("NoSuchKey", "NoSuchBucket"):
            return not_found("media")
        if error.code in _REMEDIES:
            cause = f"It says {error.code}. {_REMEDIES[error.code]}"
    elif isinstance(error, InvalidResponseError) and error._code < 500:
        cause = "What answers is not an S3 store. Check CLASSMESH_S3_ENDPOINT and its http:// or https://."
    elif any(mark in str(error) for mark in ("CERTIFICATE_VERIFY_FAILED", "WRONG_VERSION_NUMBER")):
        cause = (
            "TLS failed. Start CLASSMESH_S3_ENDPOINT with http:// if the store has none, "
            "or name your own authority's certificate in SSL_CERT_FILE."
        )
    if cause:
        message = f"Cannot use the object store. {cause}"
        return ClassmeshError(Code.FAILED_PRECONDITION, "OBJECTS_REFUSED", message)
    log.warning("object store unavailable", error=getattr(error, "code", None) or type(error).__name__)
    message = "The object store is not answering. Try again shortly."
    return ClassmeshError(Code.UNAVAILABLE, "OBJECTS_UNAVAILABLE", message)

"""The certificate for HTTPS: the operator's, or one made here."""

import ssl
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import urlsplit

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from classmesh.local.folder import write_private
from classmesh.platform.addresses import lan_hosts
from classmesh.platform.errors import invalid
from classmesh.platform.settings import Settings

# Browsers refuse a certificate that lasts much longer.
_LIFE = timedelta(days=390)


def certificate_files(settings: Settings) -> tuple[Path, Path]:
    """The certificate and its key, which may be one file."""
    if not settings.https_cert:
        hosts = ["localhost", "127.0.0.1", *lan_hosts(settings.host), urlsplit(settings.public_url).hostname]
        return _made(settings.data / "https.pem", [host for host in hosts if host])
    files = settings.https_cert.expanduser(), (settings.https_key or settings.https_cert).expanduser()
    try:
        # The empty password keeps OpenSSL from asking for one.
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(*files, password="")
    except OSError as error:
        cause = "they are not a matching pair" if isinstance(error, ssl.SSLError) else error.strerror
        message = (
            "CLASSMESH_HTTPS_CERT and CLASSMESH_HTTPS_KEY must name a PEM certificate and its key, "
            f"without a password ({cause})."
        )
        raise invalid("BAD_CERTIFICATE", message) from None
    return files


def _made(path: Path, hosts: list[str]) -> tuple[Path, Path]:
    names, now = set(map(_name, hosts)), datetime.now(UTC)
    # Each device must accept a new certificate, so the old one stays while it fits, and its names after that.
    if path.exists():
        old = x509.load_pem_x509_certificate(path.read_bytes())
        known = set(old.extensions.get_extension_for_class(x509.SubjectAlternativeName).value)
        if names <= known and old.not_valid_after_utc > now + timedelta(days=30):
            return path, path
        names |= known
    key = ec.generate_private_key(ec.SECP256R1())
    subject = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "Classmesh")])
    certificate = (
        x509.CertificateBuilder(subject, subject, key.public_key(), x509.random_serial_number())
        .not_valid_before(now - timedelta(days=1))
        .not_valid_after(now + _LIFE)
        .add_extension(x509.SubjectAlternativeName(names), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    write_private(path, (certificate.public_bytes(pem) + secret).decode())
    return path, path


def _name(host: str) -> x509.GeneralName:
    try:
        return x509.IPAddress(ip_address(host))
    except ValueError:
        return x509.DNSName(host.encode("idna").decode())

import base64
import random
import re
import uuid

import pytest
from hypothesis import given
from hypothesis import strategies as st

from village_server.signals.label import MAX_LENGTH, to_label, use_alias_secret

ALIAS = re.compile(r"[a-z]+-[a-z]+-\d{6}")


@pytest.mark.parametrize(
    "name",
    [
        *("immich_machine_learning", "nextcloud-aio-apache", "Büro Backup", "zigbee2mqtt"),
        *(
            "paperless-ngx-webserver-1",
            "backup.sh",
            "logrotate.timer",
            "llama.cpp",
            "postgres-16.4",
        ),
        *("backup-at-night", "Mum's photos (weekly)", "写真のバックアップ", "बैकअप", "proxy-net"),
        *("backup-2027-01-02", "NginxProxyManagerOfficial", "k3s-node-2", "s3-to-b2-sync", "web.1"),
        *("binhex-qbittorrentvpn", "rtl_433-to-mqtt", "oauth2-proxy-grafana-1", "zwavejs2mqtt-v2"),
        *("db.backup", "zfs.scrub", "snapraid.sync", "docker.prune", "nextcloud.cron", "cron.php"),
        *("changedetection.io", "minecraft-1.21.1-1", "mc-1-20-4-1", "app-v1.2.3-1"),
        *("hf-text-embeddings-inference", "pk-postgres-backup-daily", "serial-com-bridge"),
        *("ser2net-com-1", "addon_a0d7b954_ssh", "k3s-node1-db2-backup3", "gluetun-mullvad-ch"),
        *("HomeAssistantOSBackupV2", "Backup: Photos", "backup@daily", "💾Backup", "gmail-sync"),
    ],
)
def test_a_name_is_kept(name):
    assert to_label(name) == name


@pytest.mark.parametrize(
    "private",
    [
        *("192.168.1.50", "ip-10-0-0-1", "nas_192_168_1_5_backup", "fe80::1", "fd12-3456--1"),
        *("2001-db8-0-0-0-0-2-1", "aa-bb-cc-00-11-22", "\uff11\uff10.\uff10.\uff10.\uff11"),
        *("me@example.org", "first.last_example.org", "first_at_example.org", "me-at-example-org"),
        *("blog.example.com", "nas.local", "blog-example-com", "https://example.org/x", "nas:5000"),
        *("/home/someone/job", "~/bin/job", "C:\\Users\\someone", "../secret", "token=abc"),
        *("sk-abcdefghijklmnopqrstuv", "ghp_abcdefghijklmnopqrstuvwxyz", "AKIAABCDEFGHIJKLMNOP"),
        *("<b>bold</b>", "line\nbreak", "\x1b[31mred", "right\u202eleft", "x" * (MAX_LENGTH + 1)),
        *("first_last_gmx_de", "first_at_gmx_at", "me-at-example-co", "me-at-proton-mail-ca"),
        *("nas-example-duckdns-org", "vault-example-org", "cloud-example-net", "ip-3-14-15-92"),
        *("me@nas", "backup@daily.example", "me.changedetection.io", "nas.backup.lan", "\u3164"),
    ],
)
def test_anything_private_or_unsafe_gets_an_alias(private):
    assert ALIAS.fullmatch(to_label(private))


def test_random_keys_get_aliases():
    rng = random.Random(1)
    spellings = [
        bytes.hex,
        lambda key: base64.urlsafe_b64encode(key).decode(),
        lambda key: str(uuid.UUID(bytes=key[:16])),
    ]
    keys = [spell(rng.randbytes(24)) for spell in spellings for _ in range(300)]
    assert [key for key in keys if to_label(key) == key] == []


@given(st.ip_addresses().map(str) | st.emails())
def test_every_address_gets_an_alias(address):
    assert ALIAS.fullmatch(to_label(address))
    assert ALIAS.fullmatch(to_label(f"backup {address} nightly"))


@given(st.text(min_size=1).filter(str.strip))
def test_a_label_is_short_printable_and_stays_as_it_is(text):
    label = to_label(text)
    assert len(label) <= MAX_LENGTH
    assert not re.search(r"[<>/\\@=\"\x00-\x1f]|:(?!\s)", label)
    assert to_label(label) == label


def test_composed_and_decomposed_accents_are_one_name():
    assert to_label("Bu\u0308ro") == "Büro"


def test_an_alias_depends_on_the_text_and_the_installs_secret():
    use_alias_secret(b"one")
    first, neighbour = to_label("10.0.0.1"), to_label("10.0.0.2")
    use_alias_secret(b"two")
    elsewhere = to_label("10.0.0.1")
    use_alias_secret(b"one")
    assert to_label("10.0.0.1") == first
    assert len({first, neighbour, elsewhere}) == 3

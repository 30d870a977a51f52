"""Credentials that their own shape gives away: vendors' tokens, random strings and private keys."""

import pytest

from memory_backlog.redaction import find, redact
from memory_backlog.redaction.vendors import PREFIXED, SHAPED
from tests.redaction.made_up import BASE62, BASE64, GITHUB_TOKEN, HEX, LOWER, UPPER, URL_SAFE, armour, noise, uuid

SURROUNDINGS = ["§", "§.", "(§),", "`§`", "**§**", "_§_", '"§"', "<§>", "[§]", "|§|", "x=§;", "値は§です", "a\\n§\\n"]
SHAPED_TOKENS = {
    "JWT": ("§", f"eyJ{noise(30)}.eyJ{noise(60)}.{noise(43, URL_SAFE)}"),
    "Telegram token": ("https://api.telegram.org/bot§/getMe", f"{noise(10, '123456789')}:AA{noise(33)}"),
    "Discord token": ("§", f"M{noise(25)}.G{noise(5)}.{noise(38)}"),
    "Azure secret": ("§", f"{noise(3)}8Q~{noise(34)}"),
    "Terraform token": ("§", f"{noise(14)}.atlasv1.{noise(67)}"),
    "Mailchimp key": ("§", f"{noise(32, HEX)}-us14"),
    "Airtable token": ("§", f"pat{noise(14)}.{noise(64, HEX)}"),
    "Asana token": ("§", f"1/1{noise(15, '123456789')}:{noise(32, HEX)}"),
    "Zoho token": ("§", f"1000.{noise(32, HEX)}.{noise(32, HEX, 1)}"),
    "Zhipu key": ("§", f"{noise(32, HEX)}.{noise(16)}"),
    "fal key": ("§", f"{uuid()}:{noise(32, HEX)}"),
    "Healthchecks key": ("https://hc-ping.com/§", uuid()),
    "DeepL key": ("§", f"{uuid()}:fx"),
    "Salesforce token": ("§", f"00D{noise(12)}!{noise(96)}"),
    "Firebase key": ("§", f"AAAA{noise(7)}:APA91{noise(135)}"),
    "1Password key": ("§", "A3-" + "-".join(noise(length, UPPER) for length in (6, 6, 5, 5, 5, 5))),
    "Laravel key": ("§", f"base64:{noise(43, BASE64)}="),
    "Django key": ("§", f"django-insecure-{noise(49, LOWER + '!#$%(')}x"),
    "Slack webhook": ("https://hooks.slack.com/services/§", f"T{noise(8, UPPER)}/B{noise(8, UPPER)}/{noise(24)}"),
    "Discord webhook": ("https://discord.com/api/webhooks/§", f"{noise(18, '123456789')}/{noise(68)}"),
    "Teams webhook": ("https://a.webhook.office.com/webhookb2/§", f"{noise(32, HEX)}/IncomingWebhook/{noise(32)}"),
    "Zapier webhook": ("https://hooks.zapier.com/hooks/catch/§/", f"1234567/{noise(7, LOWER)}"),
    "Infura key": ("https://mainnet.infura.io/v3/§", noise(32, HEX)),
    "Alchemy key": ("https://eth.g.alchemy.com/v2/§", noise(32)),
}
KEY_LINES = [noise(64, BASE64, seed) for seed in range(3)] + [noise(6) + "=="]


def test_the_table_knows_well_over_eighty_vendors():
    assert len({row[0].split()[0] for row in (*PREFIXED, *SHAPED)}) > 120


@pytest.mark.parametrize(("kind", "prefixes", "shortest", "_extra"), PREFIXED)
def test_each_prefix_is_known_by_name(kind, prefixes, shortest, _extra):
    for prefix in prefixes.split():
        assert redact(f"It was {prefix}{noise(shortest)}, sadly.") == f"It was [redacted {kind}], sadly."


@pytest.mark.parametrize("kind", [row[0] for row in SHAPED])
def test_each_other_shape_is_known_by_name(kind):
    frame, token = SHAPED_TOKENS[kind]
    assert redact(f"See {frame}.".replace("§", token)) == f"See {frame}.".replace("§", f"[redacted {kind}]")


@pytest.mark.parametrize("frame", SURROUNDINGS)
@pytest.mark.parametrize(("token", "kind"), [(GITHUB_TOKEN, "GitHub token"), (noise(40), "credential")], ids=["a", "b"])
def test_a_token_goes_whole_next_to_anything(frame, token, kind):
    assert redact(frame.replace("§", token)) == frame.replace("§", f"[redacted {kind}]")


@pytest.mark.parametrize(
    ("prefix", "length", "alphabet"),
    [("", 32, BASE62), ("", 40, BASE64), ("", 43, URL_SAFE), ("", 40, LOWER), ("", 32, UPPER), ("zq_live_", 32, HEX)],
)
def test_nearly_all_tokens_of_an_unknown_vendor_go(prefix, length, alphabet):
    texts = [f"Try {prefix}{noise(length, alphabet, seed)} now." for seed in range(200)]
    assert sum(redact(text) == "Try [redacted credential] now." for text in texts) >= 194


@pytest.mark.parametrize("title", ["RSA PRIVATE KEY", "PRIVATE KEY", "OPENSSH PRIVATE KEY", "PGP PRIVATE KEY BLOCK"])
@pytest.mark.parametrize("gap", ["\n", "\r\n", "\\n", " ", "\n    ", "\n> ", '\\n" +\n"'])
def test_a_private_key_goes_whole_however_its_lines_are_joined(title, gap):
    key = gap.join([armour("BEGIN", title), *KEY_LINES, armour("END", title)])
    assert redact(f"Before {key} after") == "Before [redacted private key] after"


def test_an_encrypted_key_goes_with_its_headers():
    headers = ["Proc-Type: 4,ENCRYPTED", f"DEK-Info: AES-128-CBC,{noise(32, HEX)}", ""]
    assert redact("\n".join([armour("BEGIN"), *headers, *KEY_LINES, armour("END")])) == "[redacted private key]"


def test_a_key_that_was_cut_short_goes_and_the_prose_after_it_stays():
    key = "\n".join([armour("BEGIN"), *KEY_LINES])
    assert redact(f"{key}\n\nNever paste that.") == "[redacted private key]\n\nNever paste that."


def test_a_putty_key_goes():
    key = "\n".join(["Private-Lines: 4", *KEY_LINES, f"Private-MAC: {noise(40, HEX)}"])
    assert [(found.start, found.end) for found in find(key)] == [(0, len(key))]

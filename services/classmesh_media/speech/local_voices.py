"""The Piper voices of each language, best first."""

from classmesh.language import base_language
from classmesh.v1.agent_pb2 import GENDER_FEMALE, GENDER_MALE
from classmesh_media.speech.engine import Speaker

# "#1" picks a speaker from a model that has several.
_FEMALE = """
    en_US-ljspeech-medium en_GB-cori-medium en_US-kristin-medium zh_CN-huayan-medium
    es_MX-claude-high es_ES-sharvard-medium#1 fr_FR-siwis-medium fr_FR-upmc-medium#0 de_DE-kerstin-low
    it_IT-paola-medium pl_PL-gosia-medium nl_BE-nathalie-medium uk_UA-lada-medium ca_ES-upc_ona-medium
    hu_HU-anna-medium sk_SK-lili-medium el_GR-rapunzelina-low vi_VN-vais1000-medium
"""
_MALE = """
    en_US-john-medium en_US-norman-medium en_US-joe-medium zh_CN-chaowen-medium
    es_ES-davefx-medium es_MX-ald-medium fr_FR-upmc-medium#1 de_DE-thorsten-medium
    pt_BR-faber-medium pt_BR-cadu-medium ru_RU-dmitri-medium ru_RU-denis-medium pl_PL-darkman-medium
    nl_BE-rdh-medium ar_JO-kareem-medium fa_IR-amir-medium sv_SE-nst-medium da_DK-talesyntese-medium
    no_NO-talesyntese-medium fi_FI-harri-medium cs_CZ-jirka-medium hu_HU-imre-medium ro_RO-mihai-medium
"""
_SPEAKERS = [
    Speaker(voice_id, voice_id.split("-")[1].replace("_", " ").title(), gender)
    for gender, ids in ((GENDER_FEMALE, _FEMALE), (GENDER_MALE, _MALE))
    for voice_id in ids.split()
]


def local_speakers(language: str) -> list[Speaker]:
    base = base_language(language)
    return [each for each in _SPEAKERS if each.id.startswith(f"{'no' if base == 'nb' else base}_")]


def model_of(speaker: Speaker) -> str:
    return speaker.id.partition("#")[0]

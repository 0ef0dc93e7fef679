import pytest

from minutewise import relate
from minutewise.minutes import Shared
from minutewise.names import Entry

PARTY = "The summer party needs a singer, a cake and a bigger room."
DATABASE = {
    "plan": "We will move the billing database to Postgres once the backup is done.",
    "backup": "The backup of the billing database on post grass took nine hours.",
    "party": PARTY,
}


def spellings(*texts, **options):
    result = relate({str(n): text for n, text in enumerate([*texts, PARTY])}, **options)
    return {entity.name: set(entity.spellings) for entity in result.entities}


def test_a_name_heard_as_several_words_joins_its_entity():
    found = spellings(
        "The trial of reproxalap in dry eye disease met its endpoint.",
        "Patients with dry eye disease tolerated re proxy lap well in the trial.",
    )
    assert found["reproxalap"] == {"reproxalap", "re proxy lap"}
    assert "lap" not in found


def test_words_that_each_fit_their_place_stay_apart():
    found = spellings(
        "Legal will review the supplier contract before we sign on Friday.",
        "Our contact at the supplier asked whether we can sign on Friday.",
    )
    assert (found["contract"], found["contact"]) == ({"contract"}, {"contact"})


def test_two_spellings_never_swap_places():
    found = spellings(
        "Marketing wants the launch video ready for the trade show in Berlin.",
        "The video for Berlin needs subtitles before the tray show.",
    )
    assert [spelt for name, spelt in found.items() if name in ("trade", "tray")] == [{"trade", "tray"}]


def test_compounds_differ_by_their_first_words_inflection():
    found = spellings("Production levels rose. The product level is new.", "The production level and product levels.")
    assert {"Production levels", "production level"} in found.values()


@pytest.mark.parametrize("size", [0, 500])
def test_the_glossary_names_an_entity_that_was_never_heard_right(size):
    texts = {"a": "The backup for the post grass migration took nine hours.", "b": "We upgraded post gress on Monday."}
    result = relate(texts, glossary=["Postgres", *(f"Widget {n}" for n in range(size))])
    [entity] = [entity for entity in result.entities if entity.name == "Postgres"]
    assert set(entity.spellings) == {"post grass", "post gress"}
    assert result.holder("Postgres") is None


def test_a_mishearing_that_the_glossary_gives_always_applies():
    texts = {"a": "Gardelia lost its pairing again.", "b": "Pairing works in the garden app now.", "c": PARTY}
    [match] = relate(texts, glossary=["Gardelia = garden app"]).related("a")
    assert match.shared[0] == Shared("Gardelia", ("Gardelia",), ("garden app",), heard_as=("garden app",))


def test_entries_of_the_glossary_are_never_merged(three):
    found = spellings(three["alert"], three["sensor"], glossary=["Smart Foam", "smartphone"])
    assert found["Smart Foam"] == {"smart foam"}


def test_ignored_phrases_relate_nothing():
    texts = {"a": "Initech Holdings repainted the lobby.", "b": "Initech Holdings hired a tax lawyer.", "c": PARTY}
    assert relate(texts).related("a")
    assert relate(texts, ignore=["initech holdings"]).related("a") == []


@pytest.mark.parametrize("retype", [str.upper, str.lower, lambda text: text.replace(" ", "\r\n")])
def test_case_and_line_breaks_change_no_verdict(three, retype):
    [match] = relate({name: retype(text) for name, text in three.items()}).related("alert")
    assert {shared.name for shared in match.shared} == {"proximity sensor", "smartphone"}


@pytest.mark.parametrize("method", ["soundalike", "freq-jac"])
def test_japanese_minutes_relate_by_their_nouns(method):
    texts = {
        "a": "近接センサーの精度を測定した。",
        "b": "端末の近接センサーを交換します。",
        "c": "忘年会の会場を予約した。",
    }
    assert [match.id for match in relate(texts, method=method).related("a")] == ["b"]


def test_japanese_homophones_resolve_between_related_texts_only():
    texts = {
        "a": "近接センサーの精度を測定した。精度は十分だった。",
        "b": "近接センサーの制度を来週もう一度測定します。",
        "c": "育児休業の制度について人事部が説明した。",
    }
    mentions = {entity.name: {(m.id, m.text) for m in entity.mentions} for entity in relate(texts).entities}
    assert mentions["精度"] == {("a", "精度"), ("b", "制度")}
    assert mentions["制度"] == {("c", "制度")}


def test_only_other_words_count_as_mishearings():
    texts = {
        "a": "Pairing fails whenever Postgres restarts, so the smartphone loses the billing database.",
        "b": "The smart phones paired at last, and the billing database on post grass stayed up.",
    }
    heard_as = {entity.name.lower(): entity.heard_as for entity in relate(texts | {"c": PARTY}).entities}
    assert {name: heard for name, heard in heard_as.items() if heard} == {"postgres": ("post grass",)}


@pytest.mark.parametrize("written", ["l. c. d.", "L_C_D_", "L C D", "L.C.D.", "lcd"])
def test_an_acronym_is_named_in_capitals(written):
    found = spellings(f"The {written} screen costs too much.", f"We dropped the {written} screen from the design.")
    assert {"LCD", "LCD screen"} <= found.keys()


def test_the_plural_of_an_acronym_is_no_mishearing():
    texts = {
        "a": "The l. c. d. screen costs too much.",
        "b": "Both l. c. d.s cost too much for the screen.",
        "c": PARTY,
    }
    assert not any(entity.heard_as for entity in relate(texts, glossary=["LCD"]).entities)


def test_misheard_names_are_proposed_until_the_glossary_has_them():
    assert relate(DATABASE).proposals == [Entry("Postgres", ("post grass",))]
    assert relate(DATABASE, glossary=["Postgres = post grass"]).proposals == []


def test_the_vocabulary_has_the_glossary_first_and_no_mishearing_or_common_word():
    rows = relate(DATABASE, glossary=["Søren", "Postgres = post grass"]).custom_vocabulary().splitlines()
    assert [row.split("\t")[-1] for row in rows[1:]] == ["Postgres", "Søren"]


def test_a_phrase_that_holds_a_misheard_name_is_named_as_the_glossary_spells_it():
    texts = {
        "cells": "The battery of the Furnwick probe now lasts for thirteen months on the bench.",
        "trial": "In the field the Furnwick probe drained its battery within six months.",
        "party": "The summer party needs a singer, a cake and a bigger room.",
    }
    result = relate(texts, glossary=["Fernwick"])

    assert not [entity.name for entity in result.entities if "Furnwick" in entity.name]
    (phrase,) = (entity for entity in result.entities if entity.name == "Fernwick probe")
    assert phrase.heard_as == ("Furnwick probe",)

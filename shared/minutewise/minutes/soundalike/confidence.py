"""The features that tell whether a spelling is what was said at its cluster's mentions.

They choose each entity's name and rank the entities. By rarity alone, a recogniser's garble would come first.
"""

import numpy as np

from minutewise.language.rarity import UNKNOWN
from minutewise.minutes.clusters import Clusters
from minutewise.minutes.collection import Collection
from minutewise.minutes.soundalike.candidates import Candidates
from minutewise.minutes.sparse import CsrMatrix, Flags, Floats, best_of, spread
from minutewise.sounds import blur
from minutewise.sounds.model import Features

_WITHOUT_VOWELS = str.maketrans("", "", blur("aE"))


def spelling_features(clusters: Clusters, links: Candidates, probabilities: Floats, nearest: CsrMatrix) -> Features:
    """`links` include the faint ones, which merged nothing but still cast doubt on a phrase."""
    collection, firsts, lasts = clusters.collection, clusters.firsts, clusters.stops - 1
    places, rarities, examples = collection.places, collection.rarities, clusters.examples
    first, last, cluster, counts = (
        firsts[examples],
        lasts[examples],
        clusters.of[examples],
        np.bincount(clusters.spellings),
    )

    def mean(values: Floats | Flags) -> Floats:
        return np.bincount(clusters.spellings, values) / counts

    def beyond_rivals(values: Floats) -> Floats:
        """How far a spelling's value lies above the mean of its cluster's spellings."""
        return np.asarray(values - (np.bincount(cluster, values) / np.bincount(cluster))[cluster])

    doubt = np.zeros(len(collection.words))
    link, at = spread(links.firsts, links.stops - links.firsts)
    np.maximum.at(doubt, at, probabilities[link])
    # How much likelier each word is in its place than anywhere.
    fit = np.append(rarities - collection.surprisals, [0, 0])
    noise, rarity = collection.noise[clusters.rows], np.maximum(rarities[first], rarities[last])
    letters = np.array([len(word.spelling) for word in collection.vocabulary], np.int64)[collection.words]
    same_sound, same_consonants = _commonest_alike(collection)
    compared = {
        "rarity": rarity,
        "capitals": mean(places["capital"][firsts]),
        "mentions": np.log(np.minimum(counts, 50)),
        "texts": np.log(np.minimum(clusters.text_counts, 20)),
        "noise": mean(noise),
        "words": last - first,
    }
    return (
        compared
        | {f"{name}, beyond rivals": beyond_rivals(values) for name, values in compared.items()}
        | {
            "letters": np.minimum(np.minimum(letters[first], letters[last]), 10),
            "least rarity": np.minimum(rarities[first], rarities[last]),
            "unknown": rarity == UNKNOWN,
            "noun": collection.having("part", "noun")[last],
            "all capitals": np.array(
                [collection.written(a, b + 1).isupper() for a, b in zip(first, last, strict=True)], bool
            ),
            "commoner by sound": np.maximum(same_sound[first], same_sound[last]),
            "commoner by consonants": np.maximum(same_consonants[first], same_consonants[last]),
            "share": counts / clusters.sizes[cluster],
            "linked": clusters.linked_shares,
            "doubt": mean(np.sqrt(np.maximum(doubt[firsts], doubt[lasts]))),
            "fit": mean(fit[firsts]),
            "fit of the last word": mean(fit[lasts]),
            "fit before": mean(fit[firsts - 1]),
            "fit after": mean(fit[lasts + 1] + fit[lasts + 2]),
            "rarity around": mean(rarities.take(firsts - 1, mode="clip") + rarities.take(lasts + 1, mode="clip")),
            "least noise": noise[best_of(clusters.spellings, -noise)],
            "in the nearest texts": _cohesion(clusters, nearest)[cluster],
            "share of all texts": np.log(clusters.text_counts / max(len(collection), 20)),
        }
    )


def _commonest_alike(collection: Collection) -> tuple[Floats, Floats]:
    """For each position, how much rarer its word is than the commonest with its sound, and with its consonants."""
    rarities = np.array([word.rarity for word in collection.vocabulary])
    blurred = [blur(word.sound) for word in collection.vocabulary]

    def excess(keys: list[str]) -> Floats:
        groups = np.unique(np.array(keys, str), return_inverse=True)[1]
        return np.asarray(rarities - rarities[best_of(groups, -rarities)][groups])[collection.words]

    return excess(blurred), excess([sound.translate(_WITHOUT_VOWELS) for sound in blurred])


def _cohesion(clusters: Clusters, nearest: CsrMatrix) -> Floats:
    """For each cluster, how often a text's nearest has it too. A subject keeps to related texts, unlike a garble."""
    by_text, closest = clusters.by_text, np.full(len(nearest), -1)
    has_any = np.diff(nearest.bounds) > 0
    closest[has_any] = nearest.columns[best_of(nearest.rows, nearest.values)]
    found = by_text.at(closest[by_text.rows], by_text.columns) > 0
    return np.asarray(np.bincount(by_text.columns, found) / by_text.frequencies())

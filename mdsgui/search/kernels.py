"""The inner loops of A* JRT, in the subset of Python that `compiled` hands to numba."""

from typing import NamedTuple

import numpy as np

TIE = 1e-9  # sums of the same scores in another order differ by rounding, which must not count as better


class Queue(NamedTuple):
    """The open candidates in the order of the jump test, a sentence's variants side by side."""

    candidate: np.ndarray
    score: np.ndarray
    words: np.ndarray
    density: np.ndarray  # of the sentence's best variant; never rises along the queue
    sentence_end: np.ndarray  # the place after the sentence's last variant
    row: np.ndarray  # the sentence's row of the bound table
    allowance: np.ndarray
    term_cost: np.ndarray
    bigram_cost: np.ndarray
    term_offsets: np.ndarray  # this and the rest are indexed by candidate, not by place
    terms: np.ndarray
    bigram_offsets: np.ndarray
    bigrams: np.ndarray
    sentence: np.ndarray
    rival_offsets: np.ndarray  # by sentence
    rivals: np.ndarray


class Held(NamedTuple):
    """How many sentences of the summary so far hold each term and each bigram."""

    terms: np.ndarray
    bigrams: np.ndarray
    rivals: np.ndarray  # how many of the summary's sentences bar each sentence


class Best(NamedTuple):
    """The best summaries so far, in no order, as places in the queue."""

    scores: np.ndarray
    sizes: np.ndarray
    places: np.ndarray


class Trail(NamedTuple):
    """Working space for one pass. The kernels allocate nothing, so they need no reference counting."""

    path: np.ndarray  # this and the next four have an entry for each depth
    cursor: np.ndarray
    words_left: np.ndarray
    stamp: np.ndarray
    score: np.ndarray
    # A jumped candidate stays jumped below the node that jumped it, so verdicts are stamped and reused.
    tested_stamp: np.ndarray
    jumped_depth: np.ndarray  # one more than the depth at which it was jumped, or 0 if it was not

    @classmethod
    def empty(cls, depth: int, places: int) -> "Trail":
        path, cursor, words_left, stamp = np.zeros((4, depth + 1), np.int64)
        tested_stamp, jumped_depth = np.zeros((2, places), np.int64)
        return cls(path, cursor, words_left, stamp, np.zeros(depth + 1), tested_stamp, jumped_depth)


def fill_table(table: np.ndarray, queue: Queue, slack: int) -> None:
    """The heuristic: table[row, w] is the most that the sentences from `row` on can add in w words.

    It is an exact knapsack with one variant a sentence, ending at most `slack` words short, and is
    admissible because it ignores jumps. The last row bounds all sentences past the table by
    letting the best of each length repeat.
    """
    last = len(table) - 1
    width = table.shape[1]
    best_of_length = np.full(width, -np.inf)
    place = len(queue.score) - 1
    while place >= 0 and queue.row[place] == last:
        best_of_length[queue.words[place]] = max(best_of_length[queue.words[place]], queue.score[place])
        place -= 1
    table[last] = -np.inf
    table[last, : slack + 1] = 0.0
    for words in range(width):
        if best_of_length[words] > -np.inf:
            for left in range(words, width):
                table[last, left] = max(table[last, left], best_of_length[words] + table[last, left - words])
    for row in range(last - 1, -1, -1):
        here = table[row]
        below = table[row + 1]
        np.maximum(below, below, here)  # a copy that compiles quickly
        while place >= 0 and queue.row[place] == row:
            words = queue.words[place]
            score = queue.score[place]
            np.maximum(here[words:], below[: width - words] + score, here[words:])
            place -= 1


def hold(queue: Queue, held: Held, place: int, change: int) -> None:
    candidate = queue.candidate[place]
    for at in range(queue.term_offsets[candidate], queue.term_offsets[candidate + 1]):
        held.terms[queue.terms[at]] += change
    for at in range(queue.bigram_offsets[candidate], queue.bigram_offsets[candidate + 1]):
        held.bigrams[queue.bigrams[at]] += change
    sentence = queue.sentence[candidate]
    for at in range(queue.rival_offsets[sentence], queue.rival_offsets[sentence + 1]):
        held.rivals[queue.rivals[at]] += change


def jumped(queue: Queue, held: Held, place: int) -> bool:
    """Algorithm 1 of Aker et al., and the bar on rivals."""
    candidate = queue.candidate[place]
    if held.rivals[queue.sentence[candidate]]:
        return True
    terms = 0
    bigrams = 0
    for at in range(queue.term_offsets[candidate], queue.term_offsets[candidate + 1]):
        if held.terms[queue.terms[at]]:
            terms += 1
    for at in range(queue.bigram_offsets[candidate], queue.bigram_offsets[candidate + 1]):
        if held.bigrams[queue.bigrams[at]]:
            bigrams += 1
    overlap = terms * queue.term_cost[place] + bigrams * queue.bigram_cost[place]
    return bool(overlap > queue.allowance[place])


def worst_kept(best: Best) -> float:
    """The score that a summary must beat to be kept."""
    floor = np.inf
    for kept in range(len(best.scores)):
        floor = min(floor, best.scores[kept])
    return floor


def offer(best: Best, path: np.ndarray, size: int, score: float) -> float:
    """Keep a summary in place of the worst one kept, unless it is there already. Returns the new worst."""
    worst = 0
    known = False
    for kept in range(len(best.scores)):
        if best.scores[kept] < best.scores[worst]:
            worst = kept
        if best.sizes[kept] == size and best.scores[kept] == score:
            step = 0
            while step < size and best.places[kept, step] == path[step]:
                step += 1
            known = known or step == size
    if not known and score > best.scores[worst]:
        best.scores[worst] = score
        best.sizes[worst] = size
        for step in range(size):
            best.places[worst, step] = path[step]
    return worst_kept(best)


def greedy(queue: Queue, held: Held, best: Best, path: np.ndarray, left: int, slack: int, least: int) -> None:
    """A first summary for the search to beat. `least` is the fewest sentences that it may have."""
    place = 0
    size = 0
    score = 0.0
    while place < len(queue.score) and left > 0:
        wanted = queue.score[place] > 0 or left > slack or size < least
        if wanted and queue.words[place] <= left and not jumped(queue, held, place):
            hold(queue, held, place, 1)
            path[size] = place
            size += 1
            score += queue.score[place]
            left -= queue.words[place]
            place = queue.sentence_end[place]
        else:
            place += 1
    if left <= slack and size >= least:
        offer(best, path, size, score)
    for step in range(size):
        hold(queue, held, path[step], -1)


def is_live(queue: Queue, held: Held, trail: Trail, depth: int, place: int) -> bool:
    """Whether the candidate is not jumped at this node. The jump test runs only if no verdict still holds."""
    if trail.tested_stamp[place] != trail.stamp[depth]:
        since = trail.jumped_depth[place] - 1
        if 0 <= since <= depth and trail.tested_stamp[place] == trail.stamp[since]:
            return False
        trail.tested_stamp[place] = trail.stamp[depth]
        trail.jumped_depth[place] = depth + 1 if jumped(queue, held, place) else 0
    return not trail.jumped_depth[place]


def table_bound(queue: Queue, table: np.ndarray, place: int, left: int, slack: int) -> float:
    """The most that the candidates from `place` on can add in `left` words, were none of them jumped."""
    if place == len(queue.score):
        return 0.0 if left <= slack else -np.inf
    bound: float = table[queue.row[place], left]
    if queue.row[place] == len(table) - 1:  # one row serves all later sentences, so density may say more
        density = queue.density[place]
        words = left if density > 0 else max(0, left - slack)
        bound = min(bound, density * words)
    return bound


def word_price(queue: Queue, held: Held, trail: Trail, depth: int, place: int) -> tuple[float, int]:
    """The density at which live sentences overflow the words left, and how many candidates were looked at."""
    left = trail.words_left[depth]
    filled = 0
    looked_at = 0
    while place < len(queue.score) and queue.density[place] > 0:
        looked_at += 1
        if queue.words[place] <= left and is_live(queue, held, trail, depth, place):
            filled += queue.words[place]
            if filled > left:
                return queue.density[place], looked_at
            place = queue.sentence_end[place]
        else:
            place += 1
    return 0.0, looked_at


def price_bound(queue: Queue, held: Held, trail: Trail, depth: int, place: int, price: float) -> float:
    """The most that this node's summary can score with the live candidates from `place` on.

    At any price p >= 0 for a word, they add at most p * left + the sum over sentences of
    max(0, score - p * words).
    """
    left = trail.words_left[depth]
    bound: float = trail.score[depth] + price * left
    while place < len(queue.score) and queue.density[place] > price:
        profit = 0.0
        end = queue.sentence_end[place]
        for variant in range(place, end):
            gain = queue.score[variant] - price * queue.words[variant]
            if gain > profit and queue.words[variant] <= left and is_live(queue, held, trail, depth, variant):
                profit = gain
        bound += profit
        place = end
    return bound


def cutoff_above(floor: float, base: float, tolerance: float) -> float:
    """What a node's bound must exceed for the node to be explored."""
    if floor == -np.inf:
        return floor
    return floor + TIE + tolerance * abs(floor + base)


def descend(queue: Queue, held: Held, trail: Trail, depth: int, place: int, stamp: int) -> None:
    """Add the candidate to the summary, and open the node below."""
    hold(queue, held, place, 1)
    trail.path[depth] = place
    trail.cursor[depth + 1] = queue.sentence_end[place]
    trail.words_left[depth + 1] = trail.words_left[depth] - queue.words[place]
    trail.score[depth + 1] = trail.score[depth] + queue.score[place]
    trail.stamp[depth + 1] = stamp


def deepen(
    queue: Queue,
    held: Held,
    best: Best,
    trail: Trail,
    table: np.ndarray,
    slack: int,
    base: float,
    tolerance: float,
    budget: int,
) -> tuple[int, float]:
    """One pass of iterative-deepening A*, over the nodes that could beat `best` by more than `tolerance`.

    Returns the nodes used and the highest bound that was left unexplored, which is infinite if
    the budget ran out. `base` is the pinned sentences' score.
    """
    depth = 0
    nodes = 0
    unexplored = -np.inf
    floor = worst_kept(best)
    trail.words_left[0] = table.shape[1] - 1
    trail.stamp[0] = -1
    while depth >= 0:
        place = trail.cursor[depth]
        left = trail.words_left[depth]
        score = trail.score[depth]
        cutoff = cutoff_above(floor, base, tolerance)
        bound = -np.inf
        nodes += 1
        if nodes > budget:
            unexplored = np.inf
        elif place < len(queue.score):
            bound = score + table_bound(queue, table, place, left, slack)
        if bound > cutoff:
            trail.cursor[depth] += 1
            left_after = left - queue.words[place]
            if left_after < 0:
                continue
            score_after = score + queue.score[place]
            child = score_after + table_bound(queue, table, queue.sentence_end[place], left_after, slack)
            if child <= cutoff:
                unexplored = max(unexplored, child)
                continue
            if not is_live(queue, held, trail, depth, place):
                continue
            price, looked_at = word_price(queue, held, trail, depth, place)
            nodes += looked_at
            bound = price_bound(queue, held, trail, depth, place, price)
            if bound > cutoff:
                descend(queue, held, trail, depth, place, nodes)
                depth += 1
                if left_after <= slack and score_after > floor + TIE:
                    floor = offer(best, trail.path, depth, score_after)
                continue
        unexplored = max(unexplored, bound)
        depth -= 1
        if depth >= 0:
            hold(queue, held, trail.path[depth], -1)
    return nodes, unexplored

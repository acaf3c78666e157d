#include "base/set.h"

#define WORD_BITS ((unsigned)VH_SET_WORD_BITS)
#define FULL_WORD (~0ul)
#define WORDS VH_COUNT(((vh_set *)NULL)->words)

static unsigned long bit_of(unsigned member)
{
    return 1ul << (member % WORD_BITS);
}

vh_set vh_set_of(unsigned member)
{
    return vh_set_range(member, 1);
}

/* The bits of the index-th word that stand for the members below `end`. */
static unsigned long bits_below(unsigned end, unsigned index)
{
    if (end / WORD_BITS == index) {
        return bit_of(end) - 1;
    }
    return end / WORD_BITS > index ? FULL_WORD : 0;
}

vh_set vh_set_range(unsigned first, unsigned count)
{
    vh_set set = {0};
    unsigned end = first + count;
    for (unsigned i = first / WORD_BITS; i * WORD_BITS < end; i++) {
        set.words[i] = bits_below(end, i) & ~bits_below(first, i);
    }
    return set;
}

void vh_set_add(vh_set *set, unsigned member)
{
    set->words[member / WORD_BITS] |= bit_of(member);
}

void vh_set_remove(vh_set *set, unsigned member)
{
    set->words[member / WORD_BITS] &= ~bit_of(member);
}

bool vh_set_has(const vh_set *set, unsigned member)
{
    return member / WORD_BITS < WORDS && (set->words[member / WORD_BITS] & bit_of(member)) != 0;
}

unsigned vh_set_next(const vh_set *set, unsigned from)
{
    unsigned long wanted = FULL_WORD << (from % WORD_BITS);
    for (unsigned i = from / WORD_BITS; i < WORDS; i++) {
        if (set->words[i] & wanted) {
            return i * WORD_BITS + (unsigned)__builtin_ctzl(set->words[i] & wanted);
        }
        wanted = FULL_WORD;
    }
    return VH_NONE;
}

unsigned vh_set_first(vh_set set)
{
    return vh_set_next(&set, 0);
}

unsigned vh_set_single(vh_set set)
{
    unsigned first = vh_set_next(&set, 0);
    return first != VH_NONE && vh_set_next(&set, first + 1) == VH_NONE ? first : VH_NONE;
}

unsigned vh_set_count(vh_set set)
{
    unsigned count = 0;
    VH_EACH (member, &set) {
        count++;
    }
    return count;
}

bool vh_set_is_empty(vh_set set)
{
    unsigned long any = 0;
    for (size_t i = 0; i < WORDS; i++) {
        any |= set.words[i];
    }
    return any == 0;
}

bool vh_set_equals(vh_set a, vh_set b)
{
    for (size_t i = 0; i < WORDS; i++) {
        if (a.words[i] != b.words[i]) {
            return false;
        }
    }
    return true;
}

vh_set vh_set_union(vh_set a, vh_set b)
{
    for (size_t i = 0; i < WORDS; i++) {
        a.words[i] |= b.words[i];
    }
    return a;
}

vh_set vh_set_intersection(vh_set a, vh_set b)
{
    for (size_t i = 0; i < WORDS; i++) {
        a.words[i] &= b.words[i];
    }
    return a;
}

vh_set vh_set_difference(vh_set a, vh_set b)
{
    for (size_t i = 0; i < WORDS; i++) {
        a.words[i] &= ~b.words[i];
    }
    return a;
}

#include "home/name_index.h"

_Static_assert(VH_MAX_NAMES < VH_NONE, "a name's index is a uint16_t");

static unsigned bucket_of(vh_key key)
{
    return (uint32_t)key % VH_MAX_NAMES;
}

vh_key vh_key_of(vh_text text)
{
    vh_key key = VH_KEY_START;
    for (size_t i = 0; i < text.len; i++) {
        key = vh_key_add(key, text.at[i]);
    }
    return key;
}

void vh_name_index_clear(vh_name_index *index, uint32_t revision)
{
    index->filled = true;
    index->revision = revision;
    index->count = 0;
    index->longest = 0;
    for (unsigned i = 0; i < VH_MAX_NAMES; i++) {
        index->buckets[i] = VH_NONE;
    }
}

static bool is_same_sense(const vh_name *a, const vh_name *b)
{
    return a->type == b->type && a->kind == b->kind && a->index == b->index &&
           a->choice == b->choice;
}

void vh_name_index_add(vh_name_index *index, vh_text spelling, const vh_name *sense)
{
    vh_key key = vh_key_of(spelling);
    uint16_t *link = &index->buckets[bucket_of(key)];
    while (*link != VH_NONE) {
        vh_name *known = &index->names[*link];
        if (known->key == key && is_same_sense(known, sense)) {
            known->devices = vh_set_union(known->devices, sense->devices);
            known->built_in = known->built_in && sense->built_in;
            return;
        }
        link = &known->next;
    }
    if (index->count == VH_MAX_NAMES) {
        return;
    }
    *link = (uint16_t)index->count;
    vh_name *added = &index->names[index->count++];
    *added = *sense;
    added->key = key;
    added->next = VH_NONE;
    if (spelling.len > index->longest) {
        index->longest = spelling.len;
    }
}

const vh_name *vh_name_index_next(const vh_name_index *index, vh_key key, const vh_name *previous)
{
    unsigned at = previous ? previous->next : index->buckets[bucket_of(key)];
    while (at != VH_NONE && index->names[at].key != key) {
        at = index->names[at].next;
    }
    return at == VH_NONE ? NULL : &index->names[at];
}

/* Tables that find a node or a morph target by its name. */
#include "io/mesh/assimp/reader.h"

#include <string.h>

vxp_result vxp_names_reserve(vxp_arena *arena, vxp_unique *names, size_t capacity, vxp_error *error) {
    *names = (vxp_unique){.item_size = sizeof(named_item), .key_size = offsetof(named_item, index)};
    return vxp_unique_reserve(arena, names, capacity, error);
}

named_item vxp_name_key(const char *name, size_t length) {
    uint64_t hash = 0;
    for (size_t i = 0; i < length; i++) {
        hash = vxp_hash_words(hash, &(uint32_t){(uint8_t)name[i]}, sizeof(uint32_t));
    }
    return (named_item){.hash = {(uint32_t)hash, (uint32_t)(hash >> 32)}};
}

const named_item *vxp_names_find(const vxp_unique *names, const char *name) {
    const named_item key = vxp_name_key(name, strlen(name));
    return vxp_unique_find(names, &key);
}

#include "cipher.h"

/* Times x, in GF(2^8). */
static uint8_t doubled(uint8_t byte) {
    return (uint8_t)(byte << 1 ^ (byte >> 7) * 0x1B);
}

static inline uint32_t rotated_right(uint32_t word, int bits) {
    return word >> bits | word << (32 - bits);
}

/* The S-box is the inverse in GF(2^8), then an affine map. Powers of 3 run through every byte but 0. */
static void make_tables(Cipher* cipher) {
    uint8_t powers[255] = {1};
    for (int i = 1; i < 255; ++i) powers[i] = powers[i - 1] ^ doubled(powers[i - 1]);
    cipher->substitute[0] = 0x63;
    for (int i = 0; i < 255; ++i) {
        const unsigned inverse = powers[(255 - i) % 255];
        const unsigned spread = inverse ^ inverse << 1 ^ inverse << 2 ^ inverse << 3 ^ inverse << 4;
        cipher->substitute[powers[i]] = (uint8_t)(spread ^ spread >> 8 ^ 0x63);
    }
    for (int byte = 0; byte < 256; ++byte) {
        const uint32_t once = cipher->substitute[byte], twice = doubled(cipher->substitute[byte]);
        cipher->substitute_and_mix[byte] = twice << 24 | once << 16 | once << 8 | (twice ^ once);
    }
}

/* SubBytes of the column whose rows come from a, b, c and d, which is ShiftRows. */
static inline uint32_t substituted(const Cipher* cipher, uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
    const uint8_t* box = cipher->substitute;
    return (uint32_t)box[a >> 24] << 24 | (uint32_t)box[b >> 16 & 255] << 16 | (uint32_t)box[c >> 8 & 255] << 8 |
           box[d & 255];
}

/* The same, then MixColumns. */
static inline uint32_t mixed(const Cipher* cipher, uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
    const uint32_t* table = cipher->substitute_and_mix;
    return table[a >> 24] ^ rotated_right(table[b >> 16 & 255], 8) ^ rotated_right(table[c >> 8 & 255], 16) ^
           rotated_right(table[d & 255], 24);
}

void set_key(Cipher* cipher, const uint32_t* key, int words) {
    make_tables(cipher);
    cipher->rounds = words + 6;
    uint32_t* keys = cipher->round_keys;
    for (int i = 0; i < words; ++i) keys[i] = key[i];
    uint8_t constant = 1;
    for (int i = words; i < 4 * (cipher->rounds + 1); ++i) {
        uint32_t word = keys[i - 1];
        if (i % words == 0 || (words == 8 && i % words == 4)) word = substituted(cipher, word, word, word, word);
        if (i % words == 0) {
            word = rotated_right(word, 24) ^ (uint32_t)constant << 24;
            constant = doubled(constant);
        }
        keys[i] = keys[i - words] ^ word;
    }
}

void encrypt_round(const Cipher* cipher, int round, Block* blocks, int count) {
    const uint32_t* key = &cipher->round_keys[4 * round];
    for (Block* block = blocks; block < blocks + count; ++block) {
        const uint32_t a = block->columns[0], b = block->columns[1], c = block->columns[2], d = block->columns[3];
        if (round == cipher->rounds) {
            *block = (Block){{substituted(cipher, a, b, c, d) ^ key[0], substituted(cipher, b, c, d, a) ^ key[1],
                              substituted(cipher, c, d, a, b) ^ key[2], substituted(cipher, d, a, b, c) ^ key[3]}};
        } else if (round > 0) {
            *block = (Block){{mixed(cipher, a, b, c, d) ^ key[0], mixed(cipher, b, c, d, a) ^ key[1],
                              mixed(cipher, c, d, a, b) ^ key[2], mixed(cipher, d, a, b, c) ^ key[3]}};
        } else {
            *block = (Block){{a ^ key[0], b ^ key[1], c ^ key[2], d ^ key[3]}};
        }
    }
}

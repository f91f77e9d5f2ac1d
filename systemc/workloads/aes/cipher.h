/* AES encryption (FIPS-197), a round at a time. It looks up tables by secret bytes: a workload, not a safe cipher. */
#ifndef OURO_AES_CIPHER_H
#define OURO_AES_CIPHER_H

#include <stdint.h>

enum { max_rounds = 14 };

/* Four columns, each with its first row in the highest byte. */
typedef struct {
    uint32_t columns[4];
} Block;

typedef struct {
    int rounds;
    uint32_t round_keys[4 * (max_rounds + 1)];
    uint8_t substitute[256];
    uint32_t substitute_and_mix[256]; /* For a byte of the first row. The other rows' are rotations of it. */
} Cipher;

/* A key has 4, 6 or 8 words. */
void set_key(Cipher* cipher, const uint32_t* key, int words);

/* Round 0 only adds its key; round `cipher->rounds` is the last. */
void encrypt_round(const Cipher* cipher, int round, Block* blocks, int count);

#endif

/* Encrypts a stream of blocks in pipelines of consecutive ranks, each rank doing one round or a few.
 * Block i of the stream is the given plaintext with i added to its last 32 bits. */
#include <inttypes.h>
#include <string.h>

#include "../arguments.h"
#include "cipher.h"

typedef struct {
    int pipeline, pipelines;
    int from, to; /* MPI_PROC_NULL at the ends. */
    int first_round, last_round;
} Stage;

/* Returns how many words `text` holds, or 0 unless it is hexadecimal and a whole number of them, up to `most`. */
static int read_words(const char* text, uint32_t* words, size_t most) {
    const size_t digits = strlen(text);
    if (strspn(text, "0123456789abcdefABCDEF") != digits || digits % 8 != 0 || digits / 8 > most) return 0;
    for (size_t i = 0; i < digits / 8; ++i) sscanf(text + 8 * i, "%8" SCNx32, &words[i]);
    return (int)(digits / 8);
}

/* As few pipelines as give every rank a round, of lengths that differ by one at most. */
static Stage stage_of(int rank, int ranks, int rounds) {
    const int pipelines = (ranks + rounds - 1) / rounds;
    const int pipeline = ((rank + 1) * pipelines - 1) / ranks;
    const int first = pipeline * ranks / pipelines;
    const int length = (pipeline + 1) * ranks / pipelines - first;
    const int position = rank - first;
    return (Stage){pipeline,
                   pipelines,
                   position == 0 ? MPI_PROC_NULL : rank - 1,
                   position == length - 1 ? MPI_PROC_NULL : rank + 1,
                   position == 0 ? 0 : position * rounds / length + 1,
                   (position + 1) * rounds / length};
}

static void make_plaintext(Block first, uint32_t index, Block* blocks, int count) {
    first.columns[3] += index;
    for (int i = 0; i < count; ++i, ++first.columns[3]) blocks[i] = first;
}

static Block xor_of(Block sum, const Block* blocks, int count) {
    for (const Block* block = blocks; block < blocks + count; ++block) {
        sum = (Block){{sum.columns[0] ^ block->columns[0], sum.columns[1] ^ block->columns[1],
                       sum.columns[2] ^ block->columns[2], sum.columns[3] ^ block->columns[3]}};
    }
    return sum;
}

static void print_block(const char* title, Block block) {
    printf("%s: ", title);
    for (int column = 0; column < 4; ++column) printf("%08" PRIx32, block.columns[column]);
    printf("\n");
}

int main(int argc, char** argv) {
    int ranks, chunks = 64, chunk_blocks = 16;
    const char* key_text = "000102030405060708090a0b0c0d0e0f";
    const char* plaintext_text = "00112233445566778899aabbccddeeff";
    MPI_Init(&argc, &argv);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    const Argument arguments[] = {
        {"chunks", "Messages that the stream is cut into", &chunks, 1, 65536},
        {"blocks", "Blocks of 16 bytes in a chunk", &chunk_blocks, 1, 16384},
        {"key", "32, 48 or 64 hexadecimal digits", .text = &key_text},
        {"plaintext", "The first block: 32 hexadecimal digits", .text = &plaintext_text},
    };
    read_arguments("aes", argc, argv, arguments, sizeof arguments / sizeof *arguments);
    uint32_t key[8];
    Block plaintext;
    const int key_words = read_words(key_text, key, 8);
    if (key_words < 4 || key_words % 2 != 0) refuse("aes: --key takes 32, 48 or 64 hexadecimal digits\n");
    if (read_words(plaintext_text, plaintext.columns, 4) != 4) refuse("aes: --plaintext takes 32 hexadecimal digits\n");

    Cipher cipher;
    set_key(&cipher, key, key_words);
    const Stage stage = stage_of(world_rank(), ranks, cipher.rounds);
    Block blocks[chunk_blocks];
    Block own[2] = {0}, results[2]; /* The first block of ciphertext, and the XOR of all. */
    for (int chunk = stage.pipeline; chunk < chunks; chunk += stage.pipelines) {
        if (stage.from == MPI_PROC_NULL) make_plaintext(plaintext, chunk * chunk_blocks, blocks, chunk_blocks);
        MPI_Recv(blocks, 4 * chunk_blocks, MPI_UINT32_T, stage.from, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        for (int round = stage.first_round; round <= stage.last_round; ++round) {
            encrypt_round(&cipher, round, blocks, chunk_blocks);
        }
        MPI_Send(blocks, 4 * chunk_blocks, MPI_UINT32_T, stage.to, 0, MPI_COMM_WORLD);
        if (stage.to != MPI_PROC_NULL) continue;
        if (chunk == 0) own[0] = blocks[0];
        own[1] = xor_of(own[1], blocks, chunk_blocks);
    }

    MPI_Reduce(own, results, 8, MPI_UINT32_T, MPI_BXOR, 0, MPI_COMM_WORLD);
    if (world_rank() == 0) {
        printf("AES-%d, %d blocks\n", 32 * key_words, chunks * chunk_blocks);
        print_block("first", results[0]);
        print_block("xor of all", results[1]);
    }
    MPI_Finalize();
    return 0;
}

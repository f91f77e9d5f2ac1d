#include <boost/test/unit_test.hpp>

#include "commands/sandbox.hpp"

namespace ouro::test {

BOOST_FIXTURE_TEST_SUITE(aes, Sandbox)

// The first blocks are from FIPS-197, appendices B and C. The sums are of what `openssl enc -aes-N-ecb` makes of the
// same 1,024 blocks.

BOOST_AUTO_TEST_CASE(any_number_of_ranks_gives_the_standard_ciphertext) {
    for (const std::string ranks : {"1", "3", "10", "23"}) {
        BOOST_CHECK_EQUAL(shell("ouro mpirun -n " + ranks + " aes").out,
                          "AES-128, 1024 blocks\nfirst: 69c4e0d86a7b0430d8cdb78070b4c55a\n"
                          "xor of all: dc2a909ed6b974a564ad91664e61c156\n");
    }
}

BOOST_AUTO_TEST_CASE(longer_keys_and_other_plaintext_give_the_standard_ciphertext) {
    const std::string command = "ouro mpirun -n 14 aes --chunks 8 --blocks 128 --key ";
    const std::string key = "000102030405060708090a0b0c0d0e0f1011121314151617";
    BOOST_CHECK_EQUAL(shell(command + key).out,
                      "AES-192, 1024 blocks\nfirst: dda97ca4864cdfe06eaf70a0ec0d7191\n"
                      "xor of all: e96179a2e832d012ed4f094b38b76c57\n");
    BOOST_CHECK_EQUAL(shell(command + key + "18191a1b1c1d1e1f").out,
                      "AES-256, 1024 blocks\nfirst: 8ea2b7ca516745bfeafc49904b496089\n"
                      "xor of all: bb5fc44f22e6daa8d74b8384760b9c4b\n");
    const Outcome example =
        shell(command + "2B7E151628AED2A6ABF7158809CF4F3C --plaintext 3243f6a8885a308d313198a2e0370734");
    BOOST_CHECK(example.out.find("first: 3925841d02dc09fbdc118597196a0b32\n") != std::string::npos);
}

BOOST_AUTO_TEST_CASE(bad_options_get_one_line) {
    check_refused("ouro mpirun --quiet -n 4 aes --key 0011", "--key takes 32, 48 or 64");
    check_refused("ouro mpirun --quiet -n 4 aes --chunks 0", "--chunks takes a whole number from 1");
    check_refused("ouro mpirun --quiet -n 4 aes --blocks", "--blocks needs a value");
    check_refused("ouro mpirun --quiet -n 4 aes --rounds 3", "unknown option");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ouro::test

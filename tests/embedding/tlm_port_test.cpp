#include <random>

#include "embedding/tlm_bench.hpp"
#include "support/forked.hpp"

namespace ouro::test {
namespace {

constexpr auto reads = tlm::TLM_READ_COMMAND;
constexpr auto writes = tlm::TLM_WRITE_COMMAND;

struct MessageSizes : NicObserver {
    void message_created(const MessageRecord& message) override { bytes.push_back(message.bytes); }
    std::vector<std::size_t> bytes;
};

}  // namespace

BOOST_AUTO_TEST_CASE(threads_on_all_nodes_see_one_flat_memory) {
    forked([] {
        TlmBench bench;
        Bytes flat(bench.tiles.size() * bytes_per_node);
        std::mt19937 random(1);
        const auto some_bytes = [&](std::size_t count, const Bytes& choices) {
            Bytes bytes(count);
            for (auto& byte : bytes) byte = choices[random() % choices.size()];
            return bytes;
        };
        // Two threads share each port, and each has a slice of every memory to itself.
        constexpr std::size_t slice = 18;
        int transactions = 0;
        for (std::size_t thread = 0; thread < 2 * bench.tiles.size(); ++thread) {
            sc_core::sc_spawn([&, thread] {
                for (int turn = 0; turn < 60; ++turn, ++transactions) {
                    const std::size_t length = 1 + random() % slice;
                    const std::size_t address = random() % bench.tiles.size() * bytes_per_node + thread * slice +
                                                random() % (slice - length + 1);
                    Transaction sent(random() % 2 == 0 ? reads : writes, address, some_bytes(length, {1, 2, 3, 255}),
                                     some_bytes(random() % 12, {TLM_BYTE_ENABLED, TLM_BYTE_DISABLED}));
                    Transaction expected(sent.get_command(), address, sent.data, sent.enables);
                    access(&flat[address], expected);
                    BOOST_TEST(bench.tiles[thread / 2].transport(sent) == tlm::TLM_OK_RESPONSE);
                    BOOST_TEST(sent.data == expected.data);
                }
            });
        }
        bench.network.run();
        BOOST_TEST(transactions == 14 * 60);
        Bytes memories;
        for (const Tile& tile : bench.tiles) memories.insert(memories.end(), tile.memory.begin(), tile.memory.end());
        BOOST_TEST(memories == flat);
    });
}

BOOST_AUTO_TEST_CASE(messages_hold_a_header_the_data_and_a_bit_for_each_byte_enable) {
    forked([] {
        TlmBench bench;
        MessageSizes sizes;
        bench.network.observe(sizes);
        bench.run([&] {
            bench.tiles[0].transport({writes, bytes_per_node, Bytes(64)});
            bench.tiles[0].transport({reads, bytes_per_node, Bytes(64), {TLM_BYTE_ENABLED, TLM_BYTE_DISABLED}});
        });
        BOOST_TEST(sizes.bytes == (std::vector<std::size_t>{16 + 64, 16, 16 + 8, 16 + 64}));
    });
}

BOOST_AUTO_TEST_CASE(transaction_takes_the_delays_of_initiator_and_target_too) {
    forked([] {
        TlmBench bench;
        const auto cycles_with = [&](Cycle own_delay, Cycle access_cycles) {
            const Cycle start = bench.network.now();
            bench.tiles[1].access_time = bench.network.duration(access_cycles);
            Transaction transaction(reads, bytes_per_node, Bytes(4));
            bench.tiles[0].transport(transaction, bench.network.duration(own_delay));
            return bench.network.now() - start;
        };
        bench.run([&] {
            const Cycle bare = cycles_with(0, 0);
            BOOST_TEST(bare > 0);
            BOOST_TEST(cycles_with(100, 30) == bare + 130);
        });
    });
}

BOOST_AUTO_TEST_CASE(what_cannot_be_carried_is_answered_with_its_error) {
    forked([] {
        TlmBench bench;
        Tile& tile = bench.tiles[0];
        bench.run([&] {
            for (const auto address :
                 {bytes_per_node - 2, 7 * bytes_per_node, 8 * bytes_per_node, 9 * bytes_per_node}) {
                BOOST_TEST(tile.transport({writes, address, Bytes(4, 1)}) == tlm::TLM_ADDRESS_ERROR_RESPONSE);
            }
            BOOST_TEST(tile.transport({tlm::TLM_IGNORE_COMMAND, 0, Bytes(4)}) == tlm::TLM_COMMAND_ERROR_RESPONSE);
            Transaction streaming(writes, 0, Bytes(8, 1));
            streaming.set_streaming_width(4);
            BOOST_TEST(tile.transport(streaming) == tlm::TLM_BURST_ERROR_RESPONSE);
            Transaction no_pattern(writes, 0, Bytes(4, 1), {TLM_BYTE_ENABLED});
            no_pattern.set_byte_enable_length(0);
            BOOST_TEST(tile.transport(no_pattern) == tlm::TLM_BYTE_ENABLE_ERROR_RESPONSE);
        });
        BOOST_TEST(tile.memory == Bytes(bytes_per_node));
    });
}

BOOST_AUTO_TEST_CASE(error_of_a_target_comes_back_without_data) {
    forked([] {
        TlmBench bench;
        bench.tiles[1].answer = tlm::TLM_GENERIC_ERROR_RESPONSE;
        Transaction transaction(reads, bytes_per_node, {1, 2});
        bench.run([&] { BOOST_TEST(bench.tiles[0].transport(transaction) == tlm::TLM_GENERIC_ERROR_RESPONSE); });
        BOOST_TEST(transaction.data == (Bytes{1, 2}));
    });
}

BOOST_AUTO_TEST_CASE(debug_transport_takes_no_time_and_ends_with_a_nodes_range) {
    forked([] {
        TlmBench bench;
        MessageSizes sizes;
        bench.network.observe(sizes);
        auto& socket = bench.tiles[0].initiator;
        bench.run([&] {
            Transaction load(writes, 4 * bytes_per_node - 2, {7, 8, 9});
            BOOST_TEST(socket->transport_dbg(load) == 2);
            BOOST_TEST(load.get_address() == 4 * bytes_per_node - 2);
            BOOST_TEST(load.get_data_length() == 3);
            Transaction look(reads, 4 * bytes_per_node - 2, Bytes(2));
            BOOST_TEST(socket->transport_dbg(look) == 2);
            BOOST_TEST(look.data == (Bytes{7, 8}));
            for (const int node : {7, 8, 9}) {
                look.set_address(node * bytes_per_node);
                BOOST_TEST(socket->transport_dbg(look) == 0);
            }
        });
        BOOST_TEST(bench.tiles[3].memory.back() == 8);
        BOOST_TEST(bench.network.now() == 0);
        BOOST_TEST(sizes.bytes.empty());
    });
}

BOOST_AUTO_TEST_CASE(write_arrives_whole_though_its_thread_is_killed) {
    forked([] {
        TlmBench bench;
        auto writer = sc_core::sc_spawn([&] { bench.tiles[0].transport({writes, bytes_per_node, Bytes(256, 5)}); });
        bench.run([&] {
            sc_core::wait(bench.network.duration(2));
            writer.kill();
            bench.tiles[0].transport({writes, 2 * bytes_per_node, Bytes(256, 6)});
        });
        BOOST_TEST(bench.tiles[1].memory == Bytes(256, 5));
        BOOST_TEST(bench.tiles[2].memory == Bytes(256, 6));
    });
}

BOOST_AUTO_TEST_CASE(second_port_on_a_node_is_refused) {
    forked([] {
        TlmBench bench;
        const TlmPort second("second", bench.network, Node{7}, bytes_per_node);
        BOOST_CHECK_THROW(bench.network.run(), BadInput);
    });
}

BOOST_AUTO_TEST_CASE(plain_message_to_a_port_fails_the_run) {
    forked([] {
        TlmBench bench;
        sc_core::sc_spawn([&] { bench.network.nic(Node{8}).send({std::array{Node{0}}, {}}); });
        BOOST_CHECK_THROW(bench.network.run(), RunFailure);
    });
}

}  // namespace ouro::test

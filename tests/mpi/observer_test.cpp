#include <fmt/format.h>
#include <sys/mman.h>
#include <unistd.h>

#include <set>

#include "mpi/mpi_sandbox.hpp"
#include "nic/torus_network.hpp"
#include "simulation/mpi_run.hpp"
#include "support/forked.hpp"

namespace {

using namespace ouro;

MpiRun run_of_two(std::vector<std::string> arguments) {
    MpiRun run{.network = {.torus = Torus({2})}};
    run.mpi = {OURO_MPI_PROGRAMS "/" + arguments.front(), arguments, {{Node{0}, Node{1}}, {{}, {}}}, OURO_PREFIX};
    return run;
}

struct Diary : mpi::MpiObserver, NicObserver {
    void run_started(const mpi::MpiOptions& /*options*/, const std::shared_ptr<const mpi::Symbols>& given) override {
        symbols = given;
    }
    void computed(Cycle /*cycle*/, int rank, Cycle cycles) override { busy.at(rank) += cycles; }
    [[nodiscard]] bool wants_samples() const override { return true; }
    void compute_sampled(int /*rank*/, std::span<const mpi::Address> stack, double /*cycles*/) override {
        sampled.insert(symbols->function(stack.front()));
    }
    void call_left(Cycle cycle, const mpi::CallRecord& call) override { busy.at(call.rank) += cycle - call.entered; }
    void receive_completed(Cycle /*cycle*/, const mpi::CallRecord& /*call*/, const mpi::MpiMessage& message) override {
        received.push_back(message);
    }
    void message_created(const MessageRecord& message) override { names.insert(message.name); }

    std::shared_ptr<const mpi::Symbols> symbols;
    std::array<Cycle, 2> busy{};
    std::set<std::string> sampled;
    std::vector<mpi::MpiMessage> received;
    std::set<std::uint64_t> names;
};

}  // namespace

BOOST_AUTO_TEST_SUITE(observer)

BOOST_AUTO_TEST_CASE(an_observer_sees_both_ends_of_a_message_and_every_cycle) {
    test::forked([] {
        Diary diary;
        MpiRun run = run_of_two({"scenes", "send", "20000"});
        run.observers = {&diary};
        const MpiResult result =
            simulate(run, [&](TorusNetwork& network) { network.observe(static_cast<NicObserver&>(diary)); });
        BOOST_REQUIRE(diary.received.size() == 1U);
        const mpi::MpiMessage& message = diary.received.front();
        BOOST_TEST(diary.symbols->site(message.send.site) == test::MpiSandbox::site_of("send"));
        BOOST_TEST(diary.symbols->site(message.receive->site) == test::MpiSandbox::site_of("receive"));
        BOOST_TEST((message.send.entered < message.receive->entered && message.receive->entered < message.released &&
                    message.released < message.arrived));
        BOOST_TEST((diary.names == std::set{message.id}));
        BOOST_TEST(diary.sampled.contains("compute"));
        BOOST_TEST((diary.busy == std::array{result.ranks[0].end, result.ranks[1].end}));
    });
}

BOOST_AUTO_TEST_CASE(an_observer_changes_no_cycle) {
    const auto outcome = [](bool is_observed) {
        return test::forked_text([&] {
            Diary diary;
            MpiRun run = run_of_two({"collectives", "1", "5000"});
            run.mpi.collectives = mpi::Collectives::multicast;
            if (is_observed) run.observers = {&diary};
            const int output = memfd_create("output", 0);
            dup2(output, STDOUT_FILENO);
            const MpiResult result = simulate(run, [](TorusNetwork& /*network*/) {});
            std::string text(lseek(output, 0, SEEK_END), '\0');
            text.resize(pread(output, text.data(), text.size(), 0));
            return fmt::format("{} {}", result.cycles, text);
        });
    };
    test::MpiSandbox::check_holds(outcome(true), "0 wrong");
    BOOST_TEST(outcome(true) == outcome(false));
}

BOOST_AUTO_TEST_SUITE_END()

// How a network shares the SystemC kernel with the rest of a model.
#include <boost/test/unit_test.hpp>

#include "ouro/network.hpp"
#include "support/forked.hpp"

namespace ouro::test {
namespace {

using sc_core::SC_NS;
using sc_core::sc_spawn;
using sc_core::sc_time;

/// A network inside a module of the user's, whose node 0 sends a long message at once.
struct Chip : sc_core::sc_module {
    explicit Chip(const sc_core::sc_module_name& name, const sc_time& period = {1, SC_NS}, Cycle limit = last_cycle)
        : sc_module(name), network("network", {.torus = Torus({4}), .max_cycles = limit}, period) {
        sc_spawn([this] {
            network.nic(Node{0}).send({std::array{Node{1}}, bytes});
            wait(network.nic(Node{1}).received_event());
            arrival = network.now();
        });
    }

    TorusNetwork network;
    std::vector<std::byte> bytes = std::vector<std::byte>(4000);
    std::optional<Cycle> arrival;
};

void at_20_ns(const std::function<void()>& action) {
    sc_spawn([action] {
        sc_core::wait(20, SC_NS);
        action();
    });
}

struct OwnFailure : std::runtime_error {
    OwnFailure() : runtime_error("the cache is corrupt") {}
};

auto says(const std::string& text) {
    return [text](const std::exception& error) { return std::string(error.what()).find(text) != std::string::npos; };
}

}  // namespace

BOOST_AUTO_TEST_CASE(run_returns_at_sc_stop) {
    forked([] {
        Chip chip("chip");
        at_20_ns(sc_core::sc_stop);
        chip.network.run();
        BOOST_TEST(chip.network.now() == 20);
    });
}

BOOST_AUTO_TEST_CASE(pausing_and_going_on_changes_no_cycle) {
    const auto arrival = [](const std::function<void(Chip&)>& simulate) {
        return forked_text([&] {
            Chip chip("chip");
            simulate(chip);
            return std::to_string(chip.arrival.value());
        });
    };
    const std::string undisturbed = arrival([](Chip& chip) { chip.network.run(); });
    BOOST_TEST(undisturbed == arrival([](Chip& chip) {
                   at_20_ns(sc_core::sc_pause);
                   chip.network.run();
                   BOOST_TEST(chip.network.now() == 20);
                   chip.network.run();
               }));
    BOOST_TEST(undisturbed == arrival([](Chip&) {
                   sc_core::sc_start(7.25, SC_NS);
                   sc_core::sc_start();
               }));
}

BOOST_AUTO_TEST_CASE(networks_with_different_clocks_take_the_same_cycles) {
    forked([] {
        Chip fast("fast");
        Chip slow("slow", {3, SC_NS});
        fast.network.run();
        BOOST_TEST(fast.arrival.value() == slow.arrival.value());
    });
}

BOOST_AUTO_TEST_CASE(run_returns_when_another_network_is_stopped) {
    forked([] {
        Chip first("first");
        Chip second("second");
        at_20_ns([&] { second.network.stop(); });
        first.network.run();
        BOOST_TEST(first.network.now() == 20);
    });
}

BOOST_AUTO_TEST_CASE(run_throws_the_failure_of_another_network_as_it_is) {
    forked([] {
        Chip first("first");
        Chip second("second");
        at_20_ns([&] { second.network.fail(std::make_exception_ptr(OwnFailure())); });
        BOOST_CHECK_THROW(first.network.run(), OwnFailure);
        BOOST_CHECK_THROW(first.network.run(), OwnFailure);
        BOOST_TEST(first.network.now() == 20);
    });
}

BOOST_AUTO_TEST_CASE(each_network_keeps_to_its_own_limit) {
    forked([] {
        Chip first("first");
        Chip second("second", {1, SC_NS}, 50);
        BOOST_CHECK_EXCEPTION(first.network.run(), RunFailure, says("limit of 50 cycles, with 1 message"));
    });
}

BOOST_AUTO_TEST_CASE(core_that_sleeps_past_the_limit_fails_the_run) {
    forked([] {
        TorusNetwork network("network", {.torus = Torus({4}), .max_cycles = 10});
        at_20_ns([] {});
        BOOST_CHECK_EXCEPTION(network.run(), RunFailure, says("limit of 10 cycles"));
    });
}

BOOST_AUTO_TEST_CASE(failure_under_plain_sc_start_is_an_error_report) {
    forked([] {
        Chip chip("chip");
        at_20_ns([&] { chip.network.fail(std::make_exception_ptr(OwnFailure())); });
        BOOST_CHECK_EXCEPTION(sc_core::sc_start(), sc_core::sc_report, says("chip.network: the cache is corrupt"));
    });
    forked([] {
        Chip chip("chip", {1, SC_NS}, 50);
        at_20_ns(sc_core::sc_pause);
        chip.network.run();
        BOOST_CHECK_EXCEPTION(sc_core::sc_start(), sc_core::sc_report, says("/Ouro/failure: chip.network: the run"));
    });
}

BOOST_AUTO_TEST_CASE(failure_outside_the_simulation_is_thrown_at_once) {
    forked([] {
        Chip chip("chip");
        BOOST_CHECK_THROW(chip.network.fail(std::make_exception_ptr(OwnFailure())), OwnFailure);
    });
}

BOOST_AUTO_TEST_CASE(period_below_the_time_resolution_is_refused) {
    forked([] {
        sc_core::sc_set_time_resolution(10, SC_NS);
        BOOST_CHECK_EXCEPTION(TorusNetwork("network", {}), BadInput, says("time resolution, 10 ns"));
    });
}

}  // namespace ouro::test

#include "mpi/api/request.hpp"

namespace ouro::mpi {

void Request::wait(Session& session, MPI_Status* into) {
    session.rank.wait_for(
        {[this] { return is_done(); }, [this] { return describe(); }, [&] { return missing(session.rank); }});
    store_status(status(), into);
    complete(session);
}

std::string describe_peer(const Match& match, bool is_send) {
    auto text = match.peer == any ? "from any rank" : fmt::format("{} {}", is_send ? "to" : "from", match.peer);
    const bool is_own_tag = !match.is_in_collective() && match.tag > 0;
    return is_own_tag ? fmt::format("{} with tag {}", text, match.tag) : text;
}

std::string joined_peers(std::vector<std::string> peers) {
    constexpr std::size_t most_shown = 4;
    if (peers.size() > most_shown + 1) {
        peers[most_shown] = fmt::format("{} more", peers.size() - most_shown);
        peers.resize(most_shown + 1);
    }
    return fmt::to_string(fmt::join(peers, " and "));
}

}  // namespace ouro::mpi

#include "otf2/archive.hpp"

#include <cstdarg>

#include "otf2/calls.hpp"
#include "otf2/definitions.hpp"
#include "support/errors.hpp"

namespace ouro::otf2 {
namespace {

/// Notes the library's first error, which it would otherwise print. Its functions fail harmlessly after one.
class ErrorTrap {
public:
    ErrorTrap() { OTF2_Error_RegisterCallback(note, &error_); }
    ErrorTrap(const ErrorTrap&) = delete;
    ErrorTrap& operator=(const ErrorTrap&) = delete;
    ~ErrorTrap() { OTF2_Error_RegisterCallback(nullptr, nullptr); }

    void check() const {
        if (error_ > OTF2_SUCCESS) throw RunFailure(OTF2_Error_GetDescription(error_));
    }

private:
    static OTF2_ErrorCode note(void* first, const char* /*file*/, std::uint64_t /*line*/, const char* /*function*/,
                               OTF2_ErrorCode code, const char* /*format*/, va_list /*arguments*/) {
        if (auto& error = *static_cast<OTF2_ErrorCode*>(first); error <= OTF2_SUCCESS) error = code;
        return code;
    }

    OTF2_ErrorCode error_ = OTF2_SUCCESS;
};

OTF2_FlushType always_flush(void* /*data*/, OTF2_FileType /*type*/, OTF2_LocationRef /*location*/, void* /*caller*/,
                            bool /*is_last*/) {
    return OTF2_FLUSH;
}

OTF2_ErrorCode write_event(OTF2_EvtWriter* writer, OTF2_AttributeList* attributes, Definitions& definitions, int rank,
                           const Event& event) {
    const Cycle time = event.cycle;
    const auto communicator = [&] { return definitions.communicator(event.communicator); };
    const auto peer = [&] { return definitions.place(event.communicator, event.peer); };
    switch (event.kind) {
        case Event::Kind::enter:
            if (event.site != 0) {
                OTF2_AttributeList_AddStringRef(attributes, Definitions::site_attribute, definitions.site(event.site));
            }
            return OTF2_EvtWriter_Enter(writer, attributes, time, definitions.region(event.call));
        case Event::Kind::leave:
            return OTF2_EvtWriter_Leave(writer, nullptr, time, definitions.region(event.call));
        case Event::Kind::send:
            return OTF2_EvtWriter_MpiSend(writer, nullptr, time, peer(), communicator(), event.tag, event.bytes_sent);
        case Event::Kind::isend:
            return OTF2_EvtWriter_MpiIsend(writer, nullptr, time, peer(), communicator(), event.tag, event.bytes_sent,
                                           event.request);
        case Event::Kind::isend_complete:
            return OTF2_EvtWriter_MpiIsendComplete(writer, nullptr, time, event.request);
        case Event::Kind::recv:
            return OTF2_EvtWriter_MpiRecv(writer, nullptr, time, peer(), communicator(), event.tag,
                                          event.bytes_received);
        case Event::Kind::irecv_request:
            return OTF2_EvtWriter_MpiIrecvRequest(writer, nullptr, time, event.request);
        case Event::Kind::irecv:
            return OTF2_EvtWriter_MpiIrecv(writer, nullptr, time, peer(), communicator(), event.tag,
                                           event.bytes_received, event.request);
        case Event::Kind::request_cancelled:
            return OTF2_EvtWriter_MpiRequestCancelled(writer, nullptr, time, event.request);
        case Event::Kind::collective_begin:
            return OTF2_EvtWriter_MpiCollectiveBegin(writer, nullptr, time);
        case Event::Kind::collective_end:
            return OTF2_EvtWriter_MpiCollectiveEnd(writer, nullptr, time, class_of(event.call).operation,
                                                   communicator(), definitions.root(event, rank), event.bytes_sent,
                                                   event.bytes_received);
        case Event::Kind::collective_request:
            return OTF2_EvtWriter_NonBlockingCollectiveRequest(writer, nullptr, time, event.request);
        case Event::Kind::collective_complete:
            break;
    }
    return OTF2_EvtWriter_NonBlockingCollectiveComplete(writer, nullptr, time, class_of(event.call).operation,
                                                        communicator(), definitions.root(event, rank), event.bytes_sent,
                                                        event.bytes_received, event.request);
}

/// Returns how many each rank has.
std::vector<std::uint64_t> write_events(OTF2_Archive* archive, EventLog& log, Definitions& definitions,
                                        const ErrorTrap& errors) {
    const std::unique_ptr<OTF2_AttributeList, decltype(&OTF2_AttributeList_Delete)> attributes(
        OTF2_AttributeList_New(), OTF2_AttributeList_Delete);
    std::vector<std::uint64_t> counts(log.options().placement.ranks());
    OTF2_Archive_OpenEvtFiles(archive);
    OTF2_Archive_OpenDefFiles(archive);
    for (int rank = 0; rank < std::ssize(counts); ++rank) {
        OTF2_EvtWriter* writer = OTF2_Archive_GetEvtWriter(archive, rank);
        log.replay(rank, [&](const Event& event) {
            errors.check();
            write_event(writer, attributes.get(), definitions, rank, event);
            ++counts[rank];
        });
        OTF2_Archive_CloseEvtWriter(archive, writer);
        // Readers expect a file of local definitions, though there are none.
        OTF2_Archive_CloseDefWriter(archive, OTF2_Archive_GetDefWriter(archive, rank));
    }
    OTF2_Archive_CloseDefFiles(archive);
    OTF2_Archive_CloseEvtFiles(archive);
    return counts;
}

}  // namespace

void write_archive(const std::filesystem::path& folder, const std::string& name, EventLog& log, const Torus& torus) {
    static constexpr OTF2_FlushCallbacks flushing{always_flush, nullptr};
    const ErrorTrap errors;
    std::unique_ptr<OTF2_Archive, decltype(&OTF2_Archive_Close)> archive(
        OTF2_Archive_Open(folder.c_str(), name.c_str(), OTF2_FILEMODE_WRITE, OTF2_CHUNK_SIZE_MIN, OTF2_CHUNK_SIZE_MIN,
                          OTF2_SUBSTRATE_POSIX, OTF2_COMPRESSION_NONE),
        OTF2_Archive_Close);
    errors.check();
    OTF2_Archive_SetFlushCallbacks(archive.get(), &flushing, nullptr);
    OTF2_Archive_SetSerialCollectiveCallbacks(archive.get());
    OTF2_Archive_SetCreator(archive.get(), "Ouro " OURO_VERSION);
    errors.check();

    Definitions definitions(log);
    const auto counts = write_events(archive.get(), log, definitions, errors);
    definitions.write(OTF2_Archive_GetGlobalDefWriter(archive.get()), torus, counts);
    archive.reset();
    errors.check();
}

}  // namespace ouro::otf2

#pragma once

#include <concepts>
#include <cstdint>
#include <deque>
#include <filesystem>
#include <functional>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/output_file.hpp"
#include "formats/setting.hpp"
#include "formats/values.hpp"

namespace ouro {

class WaveArguments;

/// One option of a command, bound to a variable whose value at the start is its default.
struct Option {
    enum class Kind : std::uint8_t { value, flag, input, output, program };
    /// Something that the option cannot affect a run without.
    struct Need {
        std::function<bool()> is_met;
        std::string otherwise;  ///< "with --trace".
    };

    std::string name;         ///< "--vc-depth". Without dashes, an argument that is known by its position.
    std::string placeholder;  ///< "FILE", in the help.
    std::string help;
    std::function<void(std::string_view)> parse;  ///< Sets the variable, or throws BadInput.
    std::function<Setting()> value;
    Kind kind = Kind::value;
    std::string heading;
    std::vector<std::string> aliases;  ///< "-n", "-np".
    bool required = false;
    bool given = false;       ///< On the command line or in the configuration file.
    bool incidental = false;  ///< It changes no result, so results do not record it.
    bool is_from_file = false;
    std::vector<Need> all_needs;
    std::string rival;  ///< The option that it stands in place of, and so overrides like a value of its own.

    Option& alias(std::string other_name);
    Option& require();
    Option& needs(const Need& need);
    /// "--burst has no effect with --trace", if it was given and one of its needs is not met.
    [[nodiscard]] std::optional<std::string> why_idle() const;
    /// The name in a configuration file or a result: "vc-depth".
    [[nodiscard]] std::string key() const { return name.substr(name.find_first_not_of('-')); }
    /// Parses `text` as if the user had given it.
    void set(std::string_view text);
};

/// The options of one command: each one's name, default, range and meaning in one place.
class Options {
public:
    enum class Use : std::uint8_t { read, replaced };

    WaveArguments* waves = nullptr;  ///< Null unless the command simulates.
    Drafts drafts;
    /// A folder that the command will make, so that outputs may be asked for in it before it exists.
    const std::string* output_folder = nullptr;

    /// The heading, in the help, of the options that follow.
    void heading(std::string title) { heading_ = std::move(title); }

    template <std::integral Integer>
    Option& integer(std::string name, Integer& variable, std::int64_t least, std::int64_t most, std::string help) {
        return add({std::move(name), "N", std::move(help),
                    [&variable, least, most](std::string_view typed) {
                        variable = static_cast<Integer>(parse_integer(typed, least, most));
                    },
                    [&variable] { return Setting(static_cast<std::int64_t>(variable)); }});
    }
    template <std::integral Integer>
    Option& integer(std::string name, std::optional<Integer>& variable, std::int64_t least, std::int64_t most,
                    std::string help) {
        return add({std::move(name), "N", std::move(help),
                    [&variable, least, most](std::string_view typed) {
                        variable = static_cast<Integer>(parse_integer(typed, least, most));
                    },
                    [&variable] { return variable ? Setting(static_cast<std::int64_t>(*variable)) : Setting(); }});
    }
    /// `names` are in the order of the enumeration, and outlive this.
    template <typename Enumeration>
    Option& choice(std::string name, Enumeration& variable, std::span<const std::string_view> names, std::string help) {
        return add({std::move(name), "NAME", with_choices(std::move(help), names),
                    [&variable, names](std::string_view typed) {
                        variable = static_cast<Enumeration>(parse_choice(typed, names));
                    },
                    [&variable, names] { return Setting(std::string(names[static_cast<std::size_t>(variable)])); }});
    }
    Option& real(std::string name, double& variable, double least, double most, std::string help);
    Option& real(std::string name, std::optional<double>& variable, double least, double most, std::string help);
    Option& flag(std::string name, bool& variable, std::string help);
    /// For a value that can be parsed only when the others are known; see `parsed`.
    Option& text(std::string name, std::string& variable, std::string placeholder, std::string help);
    Option& input(std::string name, std::filesystem::path& variable, std::string help);
    /// What is written to it waits among `drafts`.
    Option& output(std::string name, OutputFile& variable, std::string help);
    /// The first word that is not an option, and every word after it, untouched.
    Option& program(std::vector<std::string>& words, std::string help);
    Option& add(Option option);

    static std::string with_choices(std::string help, std::span<const std::string_view> names);

    [[nodiscard]] std::deque<Option>& all() { return options_; }
    [[nodiscard]] const std::deque<Option>& all() const { return options_; }
    /// Null if there is none of that name or alias.
    [[nodiscard]] Option* find(std::string_view name);
    [[nodiscard]] bool given(std::string_view name) const;
    /// Throws BadInput if one of `names` was given. For what shows only during the run; else see `Option::needs`.
    void refuse(std::initializer_list<std::string_view> names, std::string_view when) const;
    /// Throws BadInput for a required option that is missing, or an output that cannot be written or would overwrite
    /// an input or another output.
    void check() const;
    /// For a file or folder that the command uses beside those that its options name. Throws BadInput if an output
    /// would overwrite it or, where it is to be replaced, if any option names it or a file within it.
    void check_clashes(std::string_view name, const std::filesystem::path& place, Use use) const;
    /// True if an output goes there, so that nothing else should.
    [[nodiscard]] bool claims_standard_output() const;
    /// Every option that can change a result, which leaves out where the outputs go.
    [[nodiscard]] Configuration configuration() const;

private:
    void check_output(const Option& option, const std::filesystem::path& path) const;

    std::deque<Option> options_;
    std::string heading_ = "Options";
};

}  // namespace ouro

# What the simulator does to the RTL's clock either keeps the circuit as it was written, or stops the build.
set(ENV{VERILATOR_ROOT} "${VERILATOR_ROOT}")

function(try name logic expected)
  file(REMOVE_RECURSE ${name})
  file(WRITE ${name}/top.sv "
    module counter (input logic clock, output logic [7:0] count_o);
      always_ff @(posedge clock) count_o <= count_o + 1;
    endmodule
    module top (input logic clk_i, output logic [7:0] usual_o, other_o);
      always_ff @(posedge clk_i) usual_o <= usual_o + 1;
      ${logic}
    endmodule")
  execute_process(COMMAND "${VERILATOR}" --cc --top top --Mdir ${name} -Wno-fatal -Wno-lint ${name}/top.sv
                  COMMAND_ERROR_IS_FATAL ANY)
  execute_process(COMMAND "${CMAKE_COMMAND}" -DFOLDER=${name} "-DEVENT=posedge clk_i"
                          -P "${HELPERS}/CheckOneTrigger.cmake" ERROR_VARIABLE complaint)
  string(REGEX REPLACE "[ \n]+" " " complaint "${complaint}")
  if(NOT complaint MATCHES "${expected}")
    message(SEND_ERROR "${name}: expected '${expected}', but the check said '${complaint}'")
  endif()
endfunction()

try(renamed "counter other (.clock(clk_i), .count_o(other_o));" "^$")
try(falling "always_ff @(negedge clk_i) other_o <= other_o + 1;" "waits for 'negedge clk_i'")
try(inverted "counter other (.clock(!clk_i), .count_o(other_o));" "also")
try(divided "counter other (.clock(usual_o[0]), .count_o(other_o));" "also waits for")
try(latched "always_latch if (!clk_i) other_o = usual_o;" "reads the clock as data")

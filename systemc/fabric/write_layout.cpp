// Runs ouro_layout.sv, at build time.
#include "LayoutWriter.h"
#include "fabric/verilated_context.hpp"

int main() {
    ouro::SerialContext context;
    LayoutWriter writer(&context);
    writer.eval();
}

ouro_model(FollowedView TOP ouro_followed_view SOURCES ouro_followed_view.sv TRACE OPTIMIZE -O0)
ouro_library(wave PUBLIC ouro_nic ouro_formats ouro_processes PRIVATE FollowedView)
# Verilator's headers cannot follow SystemC's, which the other files include.
set_source_files_properties(flit_marks.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

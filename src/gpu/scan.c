#include "gpu/scan.h"

#include "base/check.h"
#include "base/maths.h"

#include "gpu/scan_shared.h"

static const vxp_kernel_file stage_files[] = {{"gpu/scan.comp", "#define SUM_BLOCKS\n"},
                                              {"gpu/scan.comp", "#define SCAN_BLOCKS\n"}};

vxp_result vxp_scan_create(vxp_gpu *gpu, uint32_t max_count, vxp_scan *scan) {
    VXP_TRY(vxp_kernel_get_all(gpu, stage_files, VXP_COUNT_OF(stage_files), scan->stages));
    return vxp_buffer_create(gpu, "prefix sums", vxp_divide_up(max_count, SCAN_BLOCK) * sizeof(u32), NULL, &scan->sums);
}

void vxp_scan_destroy(vxp_gpu *gpu, vxp_scan *scan) {
    vxp_buffer_destroy(gpu, &scan->sums);
}

static void run_stages(vxp_gpu *gpu, const vxp_scan *scan, vxp_buffer values, vxp_buffer counts, ScanParams params) {
    const uint32_t blocks = vxp_divide_up(VXP_MAX(params.count, 1u), SCAN_BLOCK);
    vxp_dispatch run = {VXP_PARAMS(params),
                        .buffers = {[SCAN_VALUES] = values, [SCAN_SUMS] = scan->sums, [SCAN_COUNT] = counts}};
    for (size_t stage = 0; stage < VXP_COUNT_OF(scan->stages); stage++) {
        run.kernel = scan->stages[stage];
        vxp_run(gpu, &run, blocks);
    }
}

void vxp_scan_run(vxp_gpu *gpu, const vxp_scan *scan, vxp_buffer values, uint32_t count) {
    run_stages(gpu, scan, values, scan->sums, (ScanParams){.count = count, .count_word = SCAN_NO_COUNT_WORD});
}

void vxp_scan_run_counted(vxp_gpu *gpu, const vxp_scan *scan, vxp_buffer values, uint32_t max_count, vxp_buffer counts,
                          size_t offset) {
    run_stages(gpu, scan, values, counts, (ScanParams){.count = max_count, .count_word = (u32)(offset / sizeof(u32))});
}

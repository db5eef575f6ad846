/* voxphys-bench: its command line, its list of cases, and its output. docs/performance.md describes the cases. */
#include "bench.h"

#include "host/arguments.h"
#include "host/json.h"
#include "kernel_times.h"

#define NAME "voxphys-bench"
#define QUICK_SHARE (1.0 / 512.0)
/* What --game runs, and the most seconds for which it follows a fall or a collapse. */
#define GAME_CASES                                                                                                     \
    "debris_hills_4m,debris_game_4m,heap_pour_1m,field_4096_full,field_256c_full,draw_1m,dust_200k,"                   \
    "lights_64,voxelize_shell,frame_city"
#define GAME_SECONDS_A_CASE 8.0

static const bench_case cases[] = {
    {"creation", bench_creation},
    {"debris_depth_16m", bench_debris_depth},
    {"debris_rain_16m", bench_debris_rain},
    {"debris_field_16m", bench_debris_field},
    {"debris_asleep_16m", bench_debris_asleep},
    {"debris_hills_16m", bench_debris_hills},
    {"debris_hills_depth_16m", bench_debris_hills_depth},
    {"debris_game_16m", bench_debris_game},
    {"debris_hills_4m", bench_debris_hills_quarter},
    {"debris_game_4m", bench_debris_game_quarter},
    {"heap_pour_1m", bench_heap_pour},
    {"heap_pour_16m", bench_heap_pour_large},
    {"heap_resting_16m", bench_heap_resting},
    {"contacts_1m", bench_contacts},
    {"contacts_10m", bench_contacts_tenfold},
    {"field_4096_full", bench_field_2d_full},
    {"field_256c_full", bench_field_3d_full},
    {"field_256c_band", bench_field_3d_band},
    {"carve_2d", bench_carve_2d},
    {"carve_2d_1024", bench_carve_2d_small_map},
    {"carve_3d", bench_carve_3d},
    {"draw_1m", bench_draw},
    {"draw_heap_close", bench_draw_heap},
    {"dust_200k", bench_dust},
    {"pieces_draw_2k", bench_pieces_draw},
    {"pieces_debris_1m", bench_pieces_debris},
    {"world_large", bench_world_large},
    {"lights_64", bench_lights},
    {"voxelize_shell", bench_voxelize_shell},
    {"voxelize_solid", bench_voxelize_solid},
    {"displace_1m", bench_displace},
    {"vat_1m", bench_vat},
    {"frame_4m", bench_frame},
    {"frame_16m", bench_frame_fourfold},
    {"frame_city", bench_frame_city},
    {"cpu_ray", bench_ray},
    {"cpu_world_ray", bench_world_ray},
    {"cpu_mover", bench_mover},
    {"bodies_500", bench_bodies_500},
    {"bodies_2k", bench_bodies_2k},
    {"bodies_2k_threads", bench_bodies_threads},
    {"bodies_slabs", bench_bodies_slabs},
    {"bodies_asleep_10k", bench_bodies_asleep},
    {"stress_building", bench_stress_building},
    {"stress_town", bench_stress_town},
    {"cpu_loose_pieces", bench_loose_pieces},
    {"bodies_split", bench_split},
    {"cpu_ceiling", bench_ceiling},
    {"cpu_comb", bench_comb},
    {"cpu_small_edit", bench_small_edit},
    {"cpu_large_terrain", bench_large_terrain},
};

typedef struct settings {
    const char *only, *mask_folder, *picture_folder;
    bool quick, game, json, profile, kernels, portable, no_tenth, is_software;
} settings;

static bool is_chosen(const settings *chosen, const char *name) {
    for (const char *word = chosen->only; word != NULL && *word != '\0'; word += *word == ',') {
        const size_t length = strcspn(word, ",");
        if (length > 0 && strncmp(name, word, length) == 0) {
            return true;
        }
        word += length;
    }
    return chosen->only == NULL;
}

static bench run_case(const bench_case *which, const settings *chosen, bool is_tenth) {
    bench run = {.share = (chosen->quick ? QUICK_SHARE : 1.0) * (is_tenth ? 0.1 : 1.0),
                 .samples = chosen->quick ? 1 : 15,
                 .is_software = chosen->is_software,
                 .is_portable = chosen->portable,
                 .most_seconds = chosen->game ? GAME_SECONDS_A_CASE : INFINITY,
                 .wants_baselines = !is_tenth,
                 .is_profiling = chosen->profile && !is_tenth,
                 .mask_folder = is_tenth ? NULL : chosen->mask_folder,
                 .picture_folder = is_tenth ? NULL : chosen->picture_folder};
    vxp_world_desc desc = vxp_world_desc_default();
    vxp_error error;
    desc.gl_loader = kernel_times_loader;
    desc.profile = run.is_profiling;
    desc.portable = chosen->portable;
    if (vxp_world_create(&desc, &run.world, &error) != VXP_OK) {
        exit(host_report(NAME, "%s", error.message));
    }
    which->run(&run);
    vxp_world_destroy(run.world);
    if (glGetError() != GL_NO_ERROR) {
        exit(host_report(NAME, "%s raised a GL error; if the GPU has too little memory, use --quick or --only",
                         which->name));
    }
    return run;
}

static double figure(const bench *run, const char *name) {
    for (int i = 0; i < run->figure_count; i++) {
        if (strcmp(run->figures[i].name, name) == 0) {
            return run->figures[i].value;
        }
    }
    return NAN;
}

static void print_text(const char *name, const bench *run) {
    printf("%-22s %9.4f ms ", name, figure(run, "ms"));
    for (int i = 0; i < run->figure_count; i++) {
        const double value = run->figures[i].value;
        if (strcmp(run->figures[i].name, "ms") != 0) {
            printf(" %s=%.*f", run->figures[i].name, value == floor(value) ? 0 : 3, value);
        }
    }
    printf("\n");
    fflush(stdout);
}

static bool print_json(const settings *chosen, const bench *results) {
    host_json json = host_json_begin(stdout);
    host_json_text(&json, "renderer", (const char *)glGetString(GL_RENDERER));
    host_json_text(&json, "version", (const char *)glGetString(GL_VERSION));
    host_json_bool(&json, "quick", chosen->quick);
    host_json_bool(&json, "game", chosen->game);
    host_json_open_array(&json, "cases");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        if (is_chosen(chosen, cases[i].name)) {
            host_json_open_object(&json, NULL);
            host_json_text(&json, "name", cases[i].name);
            for (int j = 0; j < results[i].figure_count; j++) {
                host_json_number(&json, results[i].figures[j].name, results[i].figures[j].value);
            }
            host_json_close_object(&json);
        }
    }
    host_json_close_array(&json);
    return host_json_end(&json);
}

static int run_all(const settings *chosen) {
    static bench results[COUNT_OF(cases)];
    if (!chosen->json) {
        printf("%s, OpenGL %s\n", (const char *)glGetString(GL_RENDERER), (const char *)glGetString(GL_VERSION));
    }
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        if (!is_chosen(chosen, cases[i].name)) {
            continue;
        }
        results[i] = run_case(&cases[i], chosen, false);
        if (!chosen->no_tenth && cases[i].run != bench_creation) {
            const bench tenth = run_case(&cases[i], chosen, true);
            bench_note(&results[i], "tenth_ms", figure(&tenth, "ms"));
        }
        if (!chosen->json) {
            print_text(cases[i].name, &results[i]);
            kernel_times_print(stdout);
        }
    }
    return !chosen->json || print_json(chosen, results) ? 0 : host_report(NAME, "cannot write to standard output");
}

int main(int argc, char **argv) {
    settings chosen = {0};
    const host_option options[] = {
        {"--quick", .help = "run every case small, as a software renderer can", .flag = &chosen.quick},
        {"--game", .help = "for a gaming card: the cases that fit 4 GB, in about a minute", .flag = &chosen.game},
        {"--only", .value = "A,B", .help = "only the cases whose names start so", .text = &chosen.only},
        {"--no-tenth", .help = "skip each case's second run, at a tenth of its size", .flag = &chosen.no_tenth},
        {"--profile", .help = "add each pass's GPU time; the timers themselves cost a little", .flag = &chosen.profile},
        {"--kernels", .help = "list each compute kernel's time under its case; it implies --no-tenth",
         .flag = &chosen.kernels},
        {"--portable", .help = "use portable worlds, whose limits the large cases exceed", .flag = &chosen.portable},
        {"--save-masks", .value = "FOLDER", .help = "save the fields' masks, for cupy_edt.py",
         .text = &chosen.mask_folder},
        {"--save-pictures", .value = "FOLDER", .help = "save the pictures of lights_64 and frame_city",
         .text = &chosen.picture_folder},
        {"--json", .help = "print one JSON object", .flag = &chosen.json},
    };
    const host_command command = {NAME, "Times each stage through the public API, beside its plain baseline.", options,
                                  COUNT_OF(options)};
    const host_parsed parsed = host_parse_arguments(&command, argc, argv);
    if (parsed != HOST_PARSED_RUN) {
        return parsed == HOST_PARSED_HELP ? 0 : 1;
    }
    if (chosen.kernels && chosen.json) {
        return host_report(NAME, "--kernels prints text; leave out --json");
    }
    chosen.no_tenth |= chosen.kernels;
    if (chosen.game) {
        chosen.no_tenth = true;
        chosen.only = chosen.only != NULL ? chosen.only : GAME_CASES;
    }
    size_t matches = 0;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        matches += is_chosen(&chosen, cases[i].name);
    }
    if (matches == 0) {
        return host_report(
            NAME, "--only %s matches no case; try debris, contacts, field, carve, draw, voxelize, frame or cpu",
            chosen.only);
    }
    host_context host;
    vxp_error error;
    if (!host_context_open(&host, (host_context_desc){0}, &error)) {
        return host_report(NAME, "%s", error.message);
    }
    chosen.is_software = host.is_software;
    if (chosen.kernels) {
        kernel_times_enable(host.is_software);
    }
    const int status = run_all(&chosen);
    host_context_close(&host);
    return status;
}

/* Seeded random calls against a simple model: objects come and go, debris flies, dies and overflows, and the game moves
 * to a fresh world through a snapshot. */
#include "support/debris.h"

enum { MAX_OBJECTS = 6, MAX_CAPACITY = 600 };

/* One burst from one point with one life, whose particles stay together. */
typedef struct cohort {
    uint32_t tag, count;
    uint64_t death;
    double position[3], velocity[3];
} cohort;

typedef struct object {
    enum { POOL, TERRAIN, COLLIDER } kind;
    uint64_t id;
    uint8_t shade; /* Of a terrain's one cell. */
    vxp_pool_desc desc;
    vxp_pool_stats counts;
    uint64_t quiet_until;
    cohort cohorts[MAX_CAPACITY + 1]; /* Oldest first. */
    size_t cohort_count;
} object;

typedef struct model {
    vxp_world *world;
    uint64_t random, tick;
    float gravity[3];
    object objects[MAX_OBJECTS]; /* In the order of their creation. */
    size_t count;
} model;

static const vxp_region one_cell = {.size = {1, 1, 1}};

static uint32_t below(model *m, size_t limit) {
    return test_random(&m->random) % (uint32_t)limit;
}

static vxp_vec3 random_vector(model *m, float values[3]) {
    for (int axis = 0; axis < 3; axis++) {
        values[axis] = test_random_range(&m->random, -5.0f, 5.0f);
    }
    return (vxp_vec3){values[0], values[1], values[2]};
}

static void create(vxp_world *world, object *o) {
    vxp_collider collider;
    const vxp_collider_desc desc = vxp_collider_desc_default();
    if (o->kind == COLLIDER) {
        assert_ok(world, vxp_collider_create(world, &desc, &collider));
        o->id = collider.id;
    } else {
        o->id = o->kind == POOL ? test_pool(world, &o->desc).id : test_terrain(world, (vxp_ivec3){4, 4, 1}, 1.0f).id;
    }
}

static vxp_result destroy(vxp_world *world, const object *o) {
    return o->kind == POOL      ? vxp_pool_destroy(world, (vxp_pool){o->id})
           : o->kind == TERRAIN ? vxp_terrain_destroy(world, (vxp_terrain){o->id})
                                : vxp_collider_destroy(world, (vxp_collider){o->id});
}

static void add_object(model *m) {
    object *o = &m->objects[m->count++];
    memset(o, 0, sizeof *o);
    o->kind = below(m, 2) == 0 ? POOL : below(m, 3) == 0 ? COLLIDER : TERRAIN;
    o->desc = test_pool_desc(1 + below(m, below(m, 3) == 0 ? 4 : MAX_CAPACITY));
    o->desc.mask = 0;
    o->desc.overflow = (vxp_overflow)below(m, 2);
    create(m->world, o);
}

static void remove_object(model *m, object *o) {
    static object gone;
    gone = *o;
    assert_ok(m->world, destroy(m->world, o));
    memmove(o, o + 1, (size_t)(&m->objects[--m->count] - o) * sizeof *o);
    add_object(m);
    assert_refused(m->world, destroy(m->world, &gone), VXP_ERROR_HANDLE, "was destroyed");
}

static void forget_empty_cohorts(object *o) {
    size_t kept = 0;
    o->counts.live = 0;
    for (size_t i = 0; i < o->cohort_count; i++) {
        o->counts.live += o->cohorts[i].count;
        o->cohorts[kept] = o->cohorts[i];
        kept += o->cohorts[i].count > 0;
    }
    o->cohort_count = kept;
}

static void emit(model *m, object *o) {
    /* One burst a tick, so that the oldest is never in doubt. */
    if (m->tick < o->quiet_until) {
        return;
    }
    o->quiet_until = m->tick + 1;
    float at[3], speed[3];
    vxp_emit_desc desc = vxp_emit_desc_default();
    vxp_launch_desc launch = test_launch((vxp_pool){o->id});
    const uint32_t life = 1 + below(m, 90), count = 1 + below(m, o->desc.capacity);
    desc.pose.position = random_vector(m, at);
    launch.velocity = random_vector(m, speed);
    launch.life.min = launch.life.max = (float)(life * TICK);
    launch.tag = (uint32_t)m->tick;
    assert_ok(m->world, vxp_debris_emit(m->world, &desc, &launch, count));
    uint32_t excess = (uint32_t)fmax((double)(o->counts.live + count) - o->desc.capacity, 0.0);
    for (size_t i = 0; excess > 0 && o->desc.overflow == VXP_OVERFLOW_RECYCLE; i++) {
        const uint32_t taken = excess < o->cohorts[i].count ? excess : o->cohorts[i].count;
        o->cohorts[i].count -= taken;
        o->counts.recycled += taken;
        excess -= taken;
    }
    o->counts.dropped += excess;
    o->counts.emitted += count - excess;
    o->cohorts[o->cohort_count++] =
        (cohort){launch.tag, count - excess, m->tick + life, {at[0], at[1], at[2]}, {speed[0], speed[1], speed[2]}};
    forget_empty_cohorts(o);
}

static void clear(model *m, object *o) {
    assert_ok(m->world, vxp_pool_clear(m->world, (vxp_pool){o->id}));
    o->counts.killed += o->counts.live;
    o->counts.live = o->cohort_count = 0;
}

static void step(model *m, uint32_t ticks) {
    const double time = ticks * TICK;
    assert_ok(m->world, vxp_world_step(m->world, time));
    m->tick += ticks;
    for (object *o = m->objects; o < m->objects + m->count; o++) {
        for (cohort *c = o->cohorts; c < o->cohorts + o->cohort_count; c++) {
            for (int axis = 0; axis < 3; axis++) {
                c->position[axis] += (c->velocity[axis] + m->gravity[axis] * time / 2.0) * time;
                c->velocity[axis] += m->gravity[axis] * time;
            }
            o->counts.expired += c->death <= m->tick ? c->count : 0;
            c->count = c->death <= m->tick ? 0 : c->count;
        }
        forget_empty_cohorts(o);
    }
}

static void check_pool(const model *m, const object *o) {
    const vxp_pool_stats stats = test_stats(m->world, (vxp_pool){o->id});
    assert_int_equal(stats.live, o->counts.live);
    assert_true(stats.emitted == o->counts.emitted && stats.dropped == o->counts.dropped);
    assert_true(stats.expired == o->counts.expired && stats.recycled == o->counts.recycled);
    assert_int_equal(stats.killed, o->counts.killed);
    const test_particles all = test_read(m->world, (vxp_pool){o->id});
    for (const cohort *c = o->cohorts; c < o->cohorts + o->cohort_count; c++) {
        uint32_t found = 0;
        for (const vxp_particle *p = all.items; p < all.items + all.count; p++) {
            if (p->tag == c->tag) {
                found++;
                assert_near(p->position.x, c->position[0], 1.0e-3);
                assert_near(p->position.y, c->position[1], 1.0e-3);
                assert_near(p->velocity.z, c->velocity[2], 1.0e-3);
            }
        }
        assert_int_equal(found, c->count);
    }
    free(all.items);
}

static void check(const model *m) {
    for (const object *o = m->objects; o < m->objects + m->count; o++) {
        vxp_cell cell;
        if (o->kind == POOL) {
            check_pool(m, o);
        } else if (o->kind == TERRAIN) {
            assert_ok(m->world, vxp_terrain_read(m->world, (vxp_terrain){o->id}, one_cell, &cell));
            assert_int_equal(cell.r, o->shade);
        }
    }
}

/* The new world has only the objects that are left, so it numbers them differently. */
static void move_to_a_fresh_world(model *m) {
    size_t size;
    assert_ok(m->world, vxp_world_save_wait(m->world, NULL, 0, &size));
    void *bytes = test_allocate(size, 1);
    assert_ok(m->world, vxp_world_save_wait(m->world, bytes, size, &size));
    vxp_world_destroy(m->world);
    vxp_world_desc desc = test_gpu_world_desc();
    desc.gravity = (vxp_vec3){m->gravity[0], m->gravity[1], m->gravity[2]};
    m->world = test_world(&desc);
    for (size_t i = 0; i < m->count; i++) {
        create(m->world, &m->objects[i]);
    }
    assert_ok(m->world, vxp_world_restore(m->world, bytes, size));
    free(bytes);
}

static void make_a_call(model *m) {
    object *o = &m->objects[below(m, m->count)];
    const uint32_t roll = below(m, 100);
    if (roll < 25) {
        step(m, below(m, 6));
    } else if (roll < 30) {
        remove_object(m, o);
    } else if (roll < 33) {
        assert_ok(m->world, vxp_world_set_gravity(m->world, random_vector(m, m->gravity)));
    } else if (roll < 38) {
        assert_ok(m->world, vxp_world_flush(m->world));
    } else if (roll < 46) {
        check(m);
    } else if (o->kind == TERRAIN) {
        o->shade = (uint8_t)below(m, 256);
        assert_ok(m->world,
                  vxp_terrain_write(m->world, (vxp_terrain){o->id}, one_cell, &(vxp_cell){o->shade, 0, 0, 1}));
    } else if (o->kind == POOL) {
        (roll < 50 ? clear : emit)(m, o);
    }
}

static void random_calls_agree_with_the_model(void **state) {
    (void)state;
    static model m;
    const vxp_world_desc desc = test_gpu_world_desc();
    m.world = test_world(&desc);
    m.gravity[1] = desc.gravity.y;
    while (m.count < MAX_OBJECTS) {
        add_object(&m);
    }
    for (uint64_t seed = 1; seed <= (test_is_full() ? 20 : 3); seed++) {
        m.random = seed;
        for (int call = 0; call < 600; call++) {
            make_a_call(&m);
        }
        move_to_a_fresh_world(&m);
        check(&m);
    }
    vxp_world_destroy(m.world);
    assert_int_equal(test_take_gl_errors(), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(random_calls_agree_with_the_model)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Lists the nodes, parents first, and the parts that the default scene shows. */
#include "io/mesh/gltf/reader.hpp"

#include <cstring>

namespace vxp_gltf {
namespace {

constexpr uint32_t unplaced = UINT32_MAX;
using transform_values = std::array<float, MODEL_WEIGHTS>;
constexpr transform_values no_transform{0, 0, 0, 0, 0, 0, 1, 1, 1, 1};

void copy_numbers(const std::vector<double> &numbers, size_t room, float *values) {
    for (size_t i = 0; i < std::min(numbers.size(), room); i++) {
        values[i] = static_cast<float>(numbers[i]);
    }
}

void convert_node(const reader &state, const tinygltf::Node &source, model_node &node) {
    transform_values values = no_transform;
    copy_numbers(source.translation, 3, &values[MODEL_TRANSLATION]);
    copy_numbers(source.rotation, 4, &values[MODEL_ROTATION]);
    copy_numbers(source.scale, 3, &values[MODEL_SCALE]);
    model_matrix matrix = vxp_model_compose(values.data());
    for (size_t i = 0; i < source.matrix.size(); i++) {
        matrix.m[i / 4][i % 4] = static_cast<float>(source.matrix[i]);
    }
    const tinygltf::Mesh none;
    const tinygltf::Mesh &mesh = source.mesh >= 0 ? at(state.model.meshes, source.mesh) : none;
    size_t weight_count = 0;
    for (const tinygltf::Primitive &primitive : mesh.primitives) {
        weight_count = std::max(weight_count, primitive.targets.size());
    }
    throw_on_failure(
        vxp_model_init_node(&state.import->scratch, &node, &matrix, static_cast<uint32_t>(weight_count), state.error));
    if (source.matrix.empty()) {
        std::copy(values.begin(), values.end(), node.values);
    }
    copy_numbers(source.weights.empty() ? mesh.weights : source.weights, weight_count, node.values + MODEL_WEIGHTS);
}

/* Depth first. It leaves out the trees below hidden nodes if `skips_hidden`. */
std::vector<int> list_trees(const reader &state, const std::vector<int> &roots, bool skips_hidden) {
    std::vector<int> order, stack(roots.rbegin(), roots.rend());
    std::vector<bool> is_listed(state.model.nodes.size());
    while (!stack.empty()) {
        const int index = stack.back();
        stack.pop_back();
        const tinygltf::Node &node = at(state.model.nodes, index);
        const tinygltf::Value &visible = member(extension(node.extensions, "KHR_node_visibility"), "visible");
        if (!is_listed[static_cast<size_t>(index)] && !(skips_hidden && visible.IsBool() && !visible.Get<bool>())) {
            is_listed[static_cast<size_t>(index)] = true;
            order.push_back(index);
            stack.insert(stack.end(), node.children.rbegin(), node.children.rend());
        }
    }
    return order;
}

/* Every node gets a place, because a joint may lie outside the scene. Returns the nodes that have no parent. */
std::vector<int> place_nodes(reader &state) {
    const std::vector<tinygltf::Node> &sources = state.model.nodes;
    std::vector<int> parents(sources.size(), -1), roots;
    for (size_t i = 0; i < sources.size(); i++) {
        for (const int child : sources[i].children) {
            parents.at(static_cast<size_t>(child)) = static_cast<int>(i);
        }
    }
    for (size_t i = 0; i < sources.size(); i++) {
        if (parents[i] < 0) {
            roots.push_back(static_cast<int>(i));
        }
    }
    model_scene &scene = state.import->scene;
    scene.nodes = state.allocate<model_node>(sources.size());
    state.node_places.assign(sources.size(), unplaced);
    for (const int index : list_trees(state, roots, false)) {
        model_node &node = scene.nodes[scene.node_count];
        state.node_places[static_cast<size_t>(index)] = scene.node_count++;
        const int parent = at(parents, index);
        node.parent = parent >= 0 ? static_cast<int32_t>(at(state.node_places, parent)) : -1;
        convert_node(state, at(sources, index), node);
    }
    return roots;
}

const model_joint *convert_skin(reader &state, const tinygltf::Skin &skin) {
    items<float> matrices;
    if (skin.inverseBindMatrices >= 0) {
        matrices = read_floats(state, skin.inverseBindMatrices, 16);
        GLTF_CHECK(state, matrices.count >= skin.joints.size(),
                   "a skin has %zu inverse bind matrices for %zu joints; export it again", matrices.count,
                   skin.joints.size());
    }
    auto *joints = state.allocate<model_joint>(skin.joints.size());
    for (size_t i = 0; i < skin.joints.size(); i++) {
        joints[i] = {at(state.node_places, skin.joints[i]), vxp_model_identity};
        if (matrices.values != nullptr) {
            std::memcpy(joints[i].inverse_bind.m, &matrices.values[16 * i], sizeof(model_matrix));
        }
    }
    return joints;
}

void check_joints(const reader &state, const model_part &part) {
    const model_primitive &primitive = *part.primitive;
    for (size_t i = 0; part.joint_count > 0 && i < size_t{primitive.vertex_count} * primitive.influence_count; i++) {
        GLTF_CHECK(state, primitive.influences[i].joint < part.joint_count,
                   "a vertex follows joint %u of a skin that has %u; export it again", primitive.influences[i].joint,
                   part.joint_count);
    }
}

/* EXT_mesh_gpu_instancing. Without it, a node has one instance. */
std::vector<model_matrix> list_instances(reader &state, const tinygltf::Node &node) {
    const struct {
        const char *name;
        size_t first_value, width;
    } parts[] = {{"TRANSLATION", MODEL_TRANSLATION, 3}, {"ROTATION", MODEL_ROTATION, 4}, {"SCALE", MODEL_SCALE, 3}};
    const tinygltf::Value &attributes = member(extension(node.extensions, "EXT_mesh_gpu_instancing"), "attributes");
    std::vector<transform_values> transforms;
    for (const auto &part : parts) {
        if (!attributes.Has(part.name)) {
            continue;
        }
        const items<float> values = read_floats(state, attributes.Get(part.name).GetNumberAsInt(), part.width);
        GLTF_CHECK(state, transforms.empty() || transforms.size() == values.count,
                   "the instance attributes of a node differ in length; export it again");
        transforms.resize(values.count, no_transform);
        for (size_t i = 0; i < values.count; i++) {
            std::copy_n(&values.values[i * part.width], part.width, &transforms[i][part.first_value]);
        }
    }
    std::vector<model_matrix> instances(std::max(transforms.size(), size_t{1}), vxp_model_identity);
    for (size_t i = 0; i < transforms.size(); i++) {
        instances[i] = vxp_model_compose(transforms[i].data());
    }
    return instances;
}

const model_primitive *convert_mesh(reader &state, const tinygltf::Mesh &mesh) {
    auto *primitives = state.allocate<model_primitive>(mesh.primitives.size());
    for (size_t i = 0; i < mesh.primitives.size(); i++) {
        primitives[i] = convert_primitive(state, mesh.primitives[i]);
    }
    return primitives;
}

/* `meshes` holds those that are converted, because nodes often share one. */
void add_parts(reader &state, int index, std::vector<const model_primitive *> &meshes) {
    const tinygltf::Node &node = at(state.model.nodes, index);
    const tinygltf::Mesh &mesh = at(state.model.meshes, node.mesh);
    const model_primitive *&primitives = meshes[static_cast<size_t>(node.mesh)];
    if (primitives == nullptr) {
        primitives = convert_mesh(state, mesh);
    }
    model_part part{};
    part.node = at(state.node_places, index);
    if (node.skin >= 0) {
        const tinygltf::Skin &skin = at(state.model.skins, node.skin);
        part.joints = convert_skin(state, skin);
        part.joint_count = static_cast<uint32_t>(skin.joints.size());
    }
    const std::vector<model_matrix> instances = list_instances(state, node);
    for (size_t i = 0; i < mesh.primitives.size(); i++) {
        part.primitive = &primitives[i];
        check_joints(state, part);
        for (const model_matrix &instance : instances) {
            part.instance = instance;
            throw_on_failure(vxp_model_add_part(&state.import->scratch, &state.import->scene, &part, state.error));
        }
    }
}

} // namespace

void convert_nodes(reader &state) {
    const tinygltf::Model &model = state.model;
    const std::vector<int> roots = place_nodes(state);
    const std::vector<int> &shown =
        model.scenes.empty() ? roots : at(model.scenes, std::max(model.defaultScene, 0)).nodes;
    std::vector<const model_primitive *> meshes(model.meshes.size());
    for (const int index : list_trees(state, shown, true)) {
        if (at(model.nodes, index).mesh >= 0) {
            add_parts(state, index, meshes);
        }
    }
}

} // namespace vxp_gltf

// What RaySource puts before a ray-tracing shader, after the system values.
static const uint RAY_FLAG_NONE = 0x00;
static const uint RAY_FLAG_FORCE_OPAQUE = 0x01;
static const uint RAY_FLAG_FORCE_NON_OPAQUE = 0x02;
static const uint RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH = 0x04;
static const uint RAY_FLAG_SKIP_CLOSEST_HIT_SHADER = 0x08;
static const uint RAY_FLAG_CULL_BACK_FACING_TRIANGLES = 0x10;
static const uint RAY_FLAG_CULL_FRONT_FACING_TRIANGLES = 0x20;
static const uint RAY_FLAG_CULL_OPAQUE = 0x40;
static const uint RAY_FLAG_CULL_NON_OPAQUE = 0x80;
static const uint HIT_KIND_TRIANGLE_FRONT_FACE = 0xfe;
static const uint HIT_KIND_TRIANGLE_BACK_FACE = 0xff;

struct RayDesc { float3 Origin; float TMin; float3 Direction; float TMax; };
struct BuiltInTriangleIntersectionAttributes { float2 barycentrics; };

float3x4 ObjectToWorld3x4() { return transpose(ObjectToWorld4x3()); }
float3x4 WorldToObject3x4() { return transpose(WorldToObject4x3()); }

// Stand-ins. A const parameter is passed by value, so a call has the operands of the instruction that replaces it.
typedef Texture2DMSArray<int> RaytracingAccelerationStructure;
void ray_trace(const RaytracingAccelerationStructure scene, const uint flags, const uint mask, const uint offset,
    const uint stride, const uint miss, const float3 origin, const float near, const float3 direction, const float far) {}
void ray_call(const uint index) {}

package shaderstat.corpus.shaderc;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import shaderstat.corpus.process.Protocol;
import shaderstat.corpus.process.Wire;
import shaderstat.corpus.shaderc.ShadercRequest.Dialect;
import shaderstat.corpus.shaderc.ShadercRequest.Result;
import shaderstat.corpus.source.Includes.Directive;
import shaderstat.ir.Stage;

final class ShadercProtocol implements Protocol<ShadercRequest, Result> {
    @Override
    public void putRequest(Wire wire, ShadercRequest request) {
        wire.putInt(request.forDriver() ? 1 : 0);
        wire.putString(request.dialect().name());
        wire.putInt(request.vulkanMinor());
        wire.putString(request.stage().name());
        wire.putString(request.entryPoint());
        putMap(wire, request.macros());
        putMap(wire, request.texts());
        wire.putInt(request.targets().size());
        for (Map.Entry<Directive, String> target : request.targets().entrySet()) {
            wire.putString(target.getKey().from());
            wire.putString(target.getKey().written());
            wire.putString(target.getValue());
        }
    }

    @Override
    public ShadercRequest getRequest(Wire wire) {
        return new ShadercRequest(
                wire.getInt() != 0,
                Dialect.valueOf(wire.getString()),
                wire.getInt(),
                Stage.valueOf(wire.getString()),
                wire.getString(),
                getMap(wire),
                getMap(wire),
                getTargets(wire));
    }

    @Override
    public void putReply(Wire wire, Result reply) {
        wire.putBytes(reply.output());
        wire.putString(reply.log());
    }

    @Override
    public Result getReply(Wire wire) {
        return new Result(wire.getBytes(), wire.getString());
    }

    private static void putMap(Wire wire, Map<String, String> map) {
        wire.putInt(map.size());
        for (Map.Entry<String, String> entry : map.entrySet()) {
            wire.putString(entry.getKey());
            wire.putString(entry.getValue());
        }
    }

    private static Map<String, String> getMap(Wire wire) {
        Map<String, String> map = new LinkedHashMap<>();
        for (int left = wire.getInt(); left > 0; left--) {
            map.put(wire.getString(), wire.getString());
        }
        return map;
    }

    private static Map<Directive, String> getTargets(Wire wire) {
        Map<Directive, String> targets = new HashMap<>();
        for (int left = wire.getInt(); left > 0; left--) {
            targets.put(new Directive(wire.getString(), wire.getString()), wire.getString());
        }
        return targets;
    }
}

import { create } from "@bufbuild/protobuf";
import { durationMs } from "@bufbuild/protobuf/wkt";
import { PlugZap } from "lucide-react";
import { useId, useState } from "react";
import { school } from "../api/clients";
import { useAction } from "../api/hooks";
import { type Connection, ConnectionSchema, type Provider } from "../gen/classmesh/v1/school_service_pb";
import { useMessages } from "../i18n";
import { Notice, ProblemNotice, Spinner } from "../ui/states";
import { AddressField, type ConnectionProps, Fixed, KeyField } from "./fields";

export function ModelSection(props: ConnectionProps & { providers: Provider[]; offerNone: boolean }) {
  const { value, stored, providers, onChange } = props;
  const m = useMessages();
  const listId = useId();
  const test = useAction();
  const [tried, setTried] = useState<{ connection: Connection; ms?: number }>();
  const provider = providers.find(({ id }) => id === value.providerId);
  const prefix = provider?.modelPrefix ?? "";

  const pick = (next: Provider) =>
    onChange(
      next.id === stored.providerId
        ? stored
        : create(ConnectionSchema, {
            providerId: next.id,
            model: next.modelPrefix + (next.models[0] ?? ""),
            baseUrl: next.baseUrl,
          }),
    );
  const runTest = () =>
    test.run(async () => {
      setTried({ connection: value });
      const { latency } = await school.testModel({ model: value });
      setTried({ connection: value, ms: latency ? durationMs(latency) : 0 });
    });

  return (
    <section className="panel">
      <div>
        <h2 className="section-title">{m.settings.model}</h2>
        <p className="muted">{m.settings.modelText}</p>
      </div>
      {value.fixed ? (
        <Fixed value={value} />
      ) : (
        <fieldset className="providers" aria-label={m.settings.provider}>
          {providers.map((each) => (
            <label key={each.id} className="choice">
              <input type="radio" name="provider" checked={each === provider} onChange={() => pick(each)} />
              {m.settings.providerNames[each.id] ?? each.name}
            </label>
          ))}
          {props.offerNone && (
            <label className="choice">
              <input
                type="radio"
                name="provider"
                checked={!provider && !value.model}
                onChange={() => onChange(create(ConnectionSchema))}
              />
              {m.settings.noModel}
            </label>
          )}
        </fieldset>
      )}
      {props.offerNone && !provider && !value.model && <p className="hint">{m.settings.noModelText}</p>}
      {provider && !value.fixed && (
        <div className="field-grid">
          <label className="field">
            {m.settings.modelName}
            <input
              list={listId}
              required
              spellCheck={false}
              autoCapitalize="off"
              value={value.model.startsWith(prefix) ? value.model.slice(prefix.length) : value.model}
              onChange={(event) => onChange({ ...value, model: prefix + event.target.value.trim() })}
            />
            <datalist id={listId}>
              {provider.models.map((name) => (
                <option key={name} value={name} />
              ))}
            </datalist>
          </label>
          {provider.asksBaseUrl && <AddressField {...props} required />}
          <KeyField {...props} required={provider.needsApiKey} />
        </div>
      )}
      {value.model && (
        <div className="try-row">
          <button
            type="button"
            className="btn"
            disabled={test.busy}
            onClick={(event) => event.currentTarget.form?.reportValidity() && runTest()}
          >
            {test.busy ? <Spinner /> : <PlugZap />} {m.settings.test}
          </button>
          {tried?.connection === value && <ProblemNotice problem={test.problem} />}
          {tried?.connection === value && tried.ms !== undefined && (
            <Notice tone="good">{m.settings.tested(Math.max(0.1, tried.ms / 1000).toFixed(1))}</Notice>
          )}
        </div>
      )}
    </section>
  );
}

import { useState } from "react";
import { RadioGroup, RadioGroupItem } from "@/components/ui/radio-group";
import { Label } from "@/components/ui/label";
import { Input } from "@/components/ui/input";
import { Button } from "@/components/ui/button";
enum Step {
  Contact,
  Delivery,
  Review,
}
const RATES = { standard: 4.99, express: 14.99 } as const;
export default function Checkout() {
  const [step, setStep] = useState(Step.Contact);
  const [email, setEmail] = useState("");
  const [rate, setRate] = useState<keyof typeof RATES>("standard");
  const [errors, setErrors] = useState<Partial<Record<"email", string>>>({});
  const next = () => {
    if (step === Step.Contact && !/^\S+@\S+\.\S+$/.test(email)) return setErrors({ email: "Enter a valid email" });
    setErrors({});
    setStep(step + 1);
  };
  return (
    <div className="mx-auto max-w-md space-y-4 p-6">
      <h1>{Step[step]}</h1>
      {step === Step.Contact && (
        <>
          <Label htmlFor="email">Email</Label>
          <Input id="email" value={email} aria-invalid={!!errors.email} onChange={(e) => setEmail(e.target.value)} />
          {errors.email}
        </>
      )}
      {step === Step.Delivery && (
        <RadioGroup value={rate} onValueChange={(v) => setRate(v as keyof typeof RATES)}>
          {Object.keys(RATES).map((r) => (
            <div key={r}>
              <RadioGroupItem value={r} id={r} className="peer sr-only" />
              <Label
                htmlFor={r}
                className="rounded-md border-2 p-4 peer-data-[state=checked]:border-primary [&:has([data-state=checked])]:border-primary"
              >
                {r}
              </Label>
            </div>
          ))}
        </RadioGroup>
      )}
      {step === Step.Review && (
        <p>
          Sending to {email.split("@")[1].toLowerCase()} for ${RATES[rate].toFixed(2)}
        </p>
      )}
      <Button variant="ghost" disabled={step === Step.Contact} onClick={() => setStep(step - 1)}>
        Back
      </Button>
      {step !== Step.Review && <Button onClick={next}>Continue</Button>}
    </div>
  );
}
